"""Men that wait in a pocket, and are dropped on the board in place of a move."""

from typing import Any

from anymove import Color, Condition, Material, Pocket, Position, Setup, Variant, hookimpl


def spelt_pockets(variant: Variant, start: Setup) -> dict[str, Any]:
    order = "".join(letter for letter in variant.pieces if not letter[1:])
    order = order.upper() + order

    def write_setup(position: Position, setup: Setup) -> Setup:
        if setup.pockets is None:
            return setup
        return setup._replace(pockets="".join(sorted(setup.pockets, key=order.index)) or "-")

    return {"write_setup": write_setup}


def insufficient(position: Position) -> bool:
    """Nothing leaves the game, so only a composed position can be this bare."""
    if position.count_men() > 3 or position.promoted():
        return False
    letters = [piece.letter for piece in position.men().values()]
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
            "pocket-notation",
            description="Empty pockets are written [-], and a dropped pawn is named, as in P@e4.",
            fit=spelt_pockets,
            write_san=lambda position, move, san: f"P{san}" if san.startswith("@") else san,
        ),
        Condition(
            "loop", needs=["drops"], clauses=[Pocket()], insufficient=Material("knb", insufficient)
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
