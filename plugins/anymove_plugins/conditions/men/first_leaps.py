"""The leaps that the king and the general of Cambodian chess have for their first move."""

from collections.abc import Mapping
from functools import partial

from anymove import Condition, Move, Moves, Position, Setup, file_of, hookimpl, rank_of
from anymove_plugins.squares import around, file_letter, letter_at, own_rank

UNMOVED = "unmoved-leapers"

# By the letter of a man, the name of its leap's move generator.
Leaps = Mapping[str, str]


def moves_as(leaps: Leaps, position: Position, square: int) -> list[str] | None:
    man = position.piece_at(square)
    return [man.letter, leaps[man.letter]] if man and square in position.marked(UNMOVED) else None


def not_from_check(position: Position, moves: Moves) -> Moves:
    for king in position.marked(UNMOVED).intersection(position.royal_squares(position.turn)):
        if position.checkers():
            own = moves.only(origins=[king])
            return moves.without(own.without(own.only(destinations=around(king))))
    return moves


def mark(rook: str, before: Position, move: Move, after: Position) -> dict[str, frozenset[int]]:
    unmoved = before.marked(UNMOVED) - {move.origin, move.destination}
    if unmoved and rook and rook == (move.drop or letter_at(before, move.origin, before.turn)):
        kings = after.royal_squares(after.turn)
        unmoved -= {king for king in kings if _are_in_line(king, move.destination)}
    return {UNMOVED: unmoved}


def _are_in_line(one: int, other: int) -> bool:
    return file_of(one) == file_of(other) or rank_of(one) == rank_of(other)


def read(leaps: Leaps, setup: Setup) -> Setup:
    """The castling field has the files of those that have not moved."""
    unmoved = [
        square
        for square, (color, letter) in setup.men.items()
        if letter in leaps
        and file_letter(square, color) in setup.castling
        and not own_rank(square, color)
    ]
    return setup._replace(castling="", marks={**setup.marks, UNMOVED: unmoved})


def write(position: Position, setup: Setup) -> Setup:
    marks = dict(setup.marks)
    unmoved = [at for at in marks.pop(UNMOVED, ()) if at in setup.men]
    letters = sorted(file_letter(square, setup.men[square].color) for square in unmoved)
    return setup._replace(castling="".join(letters), marks=marks)


def first_leaps(king: str, general: str, *, captures: bool, rook: str = "") -> Condition:
    """Each man is its letter, or "" if there is none. `captures` is said of the general's leap."""
    given = (king, "betza:mfsN"), (general, "betza:fD" if captures else "betza:mfD")
    leaps = {letter: leap for letter, leap in given if letter}
    description = (
        "For its first move, the king may leap two files aside and one rank ahead, if not in check "
        "and not to capture. The neang may leap two squares ahead"
    )
    description += "." if captures else ", but not to capture."
    if rook:
        description += " The king loses its leap once an enemy rook moves to its rank or file."
    return Condition(
        "first-leaps",
        description=description,
        borrows={letter: [leap] for letter, leap in leaps.items()},
        moves_as=partial(moves_as, leaps),
        restrict=not_from_check,
        marks=[UNMOVED],
        mark=partial(mark, rook),
        castling=False,
        insufficient=True,
        read_setup=partial(read, leaps),
        write_setup=write,
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [first_leaps("k", "m", captures=True)]
