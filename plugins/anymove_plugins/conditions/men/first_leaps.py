"""For its first move, the king may leap two files aside and one rank ahead, if not in check and
not to capture. The general may leap two squares ahead."""

from anymove import Color, Condition, Move, Moves, Position, Setup, hookimpl, square_name
from anymove_plugins.squares import around, own_rank

UNMOVED = "unmoved-leapers"
LEAPS = {"k": "betza:mfsN", "m": "betza:fD"}


def moves_as(position: Position, square: int) -> list[str] | None:
    man = position.piece_at(square)
    return [man.letter, LEAPS[man.letter]] if man and square in position.marked(UNMOVED) else None


def not_from_check(position: Position, moves: Moves) -> Moves:
    for king in position.marked(UNMOVED).intersection(position.royal_squares(position.turn)):
        if position.checkers():
            own = moves.only(origins=[king])
            return moves.without(own.without(own.only(destinations=around(king))))
    return moves


def mark(before: Position, move: Move, after: Position) -> dict[str, frozenset[int]]:
    return {UNMOVED: before.marked(UNMOVED) - {move.origin, move.destination}}


def _letter(square: int, color: Color) -> str:
    return square_name(square)[0] if color else square_name(square)[0].upper()


def read(setup: Setup) -> Setup:
    """The castling field has the files of those that have not moved."""
    unmoved = [
        square
        for square, (color, letter) in setup.men.items()
        if letter in LEAPS
        and _letter(square, color) in setup.castling
        and not own_rank(square, color)
    ]
    return setup._replace(castling="", marks={**setup.marks, UNMOVED: unmoved})


def write(position: Position, setup: Setup) -> Setup:
    marks = dict(setup.marks)
    unmoved = [at for at in marks.pop(UNMOVED, ()) if at in setup.men]
    letters = sorted(_letter(square, setup.men[square].color) for square in unmoved)
    return setup._replace(castling="".join(letters), marks=marks)


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "first-leaps",
            description=" ".join(__doc__.split()),
            borrows={letter: [leap] for letter, leap in LEAPS.items()},
            moves_as=moves_as,
            restrict=not_from_check,
            marks=[UNMOVED],
            mark=mark,
            castling=False,
            insufficient=True,
            read_setup=read,
            write_setup=write,
        )
    ]
