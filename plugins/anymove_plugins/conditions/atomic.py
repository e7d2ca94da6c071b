"""A capture blows up the captor and all but pawns around it, and losing the king loses."""

from functools import cache

from anymove import Color, Condition, Move, Outcome, Position, hookimpl, walk
from anymove_plugins.positions.orthodoxy import shade

STEPS = [(files, ranks) for files in (-1, 0, 1) for ranks in (-1, 0, 1) if files or ranks]


@cache
def around(square: int) -> set[int]:
    return {neighbour for step in STEPS for neighbour in walk(square, step, 1)}


def explode(before: Position, move: Move, after: Position) -> dict[int, None]:
    near = ((at, after.piece_at(at)) for at in around(move.destination))
    return {move.destination: None} | {at: None for at, man in near if man and man.letter != "p"}


def gives_check(position: Position, attacker: int, royal: int) -> bool:
    """Not by a side that has just lost its king, nor by one whose king would blow up too."""
    man = position.piece_at(attacker)
    assert man
    kings = position.royal_squares(man.color)
    if not kings:
        return not position.rules.royal_letters(man.color)
    return not around(royal).issuperset(kings)


def outcome(position: Position) -> Outcome | None:
    for color in position.turn, position.turn.other:
        if not position.royal_squares(color) and position.rules.royal_letters(color):
            return Outcome.win(color.other, "explosion")
    return None


def insufficient(position: Position) -> bool:
    men = {at: piece for at, piece in position.men().items() if piece.letter != "k"}
    letters = {piece.letter for piece in men.values()}
    if not letters <= {"n", "b", "r"}:
        return False
    white, black = ({shade(at) for at in men if men[at].color is color} for color in Color)
    if white and black:  # Any capture might blow up a king, so there must be none to make.
        return letters == {"b"} and white.isdisjoint(black)
    return len(men) <= 1 or (len(men) == 2 and letters == {"n"})


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "atomic",
            description=__doc__,
            royal_count=(0, 1),
            after_capture=explode,
            gives_check=gives_check,
            outcome=outcome,
            insufficient=insufficient,
        )
    ]
