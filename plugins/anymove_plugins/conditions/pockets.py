"""Men that wait in a pocket, and are dropped on the board in place of a move."""

from anymove import Color, Condition, Move, Position, hookimpl


def pocket_the_capture(
    before: Position, move: Move, after: Position
) -> dict[tuple[Color, str], int]:
    if not before.is_capture(move):
        return {}
    taken = before.piece_at(move.destination)  # None after en passant.
    letter = taken.letter if taken and move.destination not in before.promoted() else "p"
    return {(before.turn, letter): 1}


def insufficient(position: Position) -> bool:
    """Nothing leaves the game, so only a composed position can be this bare."""
    men = position.men()
    if len(men) > 3 or position.promoted():
        return False
    letters = [piece.letter for piece in men.values()]
    letters += position.pocket(Color.WHITE) + position.pocket(Color.BLACK)
    return len(letters) <= 3 and set(letters) <= {"k", "n", "b"}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "drops",
            description="A side may drop a man from its pocket on an empty square.",
            pockets=True,
            insufficient=True,
        ),
        Condition(
            "loop",
            description="A captured man goes to the captor's pocket, to be dropped later.",
            needs=["drops"],
            tally=pocket_the_capture,
            insufficient=insufficient,
        ),
        Condition(
            "crazyhouse",
            description="A captured man goes to the captor's pocket; if promoted, as a pawn.",
            needs=["loop"],
            marks_promoted=True,
            move_rule=False,
        ),
        Condition(
            "chessgi",
            description="As loop, and a pawn may be dropped on its own back rank.",
            needs=["loop", "back-rank-pawns"],
        ),
    ]
