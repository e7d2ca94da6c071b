"""A square is an int: a1 = 0, b1 = 1, h8 = 63."""

from anymove.board.errors import NotationError, quote
from anymove.board.limits import as_int

FILE_NAMES = "abcdefgh"
RANK_NAMES = "12345678"
SQUARES = range(64)
SQUARE_NAMES = tuple(file + rank for rank in RANK_NAMES for file in FILE_NAMES)
SQUARES_BY_NAME = {name: square for square, name in enumerate(SQUARE_NAMES)}


def is_square(value: object) -> bool:
    return as_int(value) in SQUARES


def mirrored(square: int) -> int:
    """The square that is to Black what this one is to White."""
    return square ^ 56


def square_name(square: int) -> str:
    """The algebraic name of a square.

    >>> square_name(28)
    'e4'
    """
    if not is_square(square):
        raise NotationError(f"{quote(square)} is not a square from 0 to 63")
    return SQUARE_NAMES[square]


def parse_square(name: str) -> int:
    """The square with an algebraic name.

    >>> parse_square("e4")
    28
    """
    if name not in SQUARES_BY_NAME:
        raise NotationError(f"{quote(name)} is not a square from a1 to h8")
    return SQUARES_BY_NAME[name]
