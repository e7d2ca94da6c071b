"""A square is an int, the same on every board: a1 = 0, b1 = 1, h8 = 63.

Further squares follow in L-shaped shells, each up its file and then along its rank: i1 = 64,
a9 = 72, j1 = 81. So within a file or a rank, the numbers always rise.
"""

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_SIDE, as_int

FILE_NAMES = "abcdefghijklmnop"
USUAL_SIDE = 8
ALL_SQUARES = range(MAX_SIDE * MAX_SIDE)


def _number(file: int, rank: int) -> int:
    if (shell := max(file, rank)) < USUAL_SIDE:
        return USUAL_SIDE * rank + file
    return shell * shell + (rank if rank < shell else shell + file)


NUMBERS = {(f, r): _number(f, r) for f in range(MAX_SIDE) for r in range(MAX_SIDE)}
_PLACES = sorted(NUMBERS, key=NUMBERS.__getitem__)
FILE_OF = tuple([file for file, _ in _PLACES])
RANK_OF = tuple([rank for _, rank in _PLACES])
SQUARE_NAMES = tuple([f"{FILE_NAMES[file]}{rank + 1}" for file, rank in _PLACES])
SQUARES_BY_NAME = dict(zip(SQUARE_NAMES, ALL_SQUARES, strict=True))


def is_square(value: object) -> bool:
    return as_int(value) in ALL_SQUARES


def _checked(square: object) -> int:
    number = square if type(square) is int else as_int(square)
    if number is None or not 0 <= number < len(FILE_OF):
        raise NotationError(f"{quote(square)} is not a square from 0 to {ALL_SQUARES[-1]}")
    return number


def square_name(square: int) -> str:
    """The algebraic name of a square.

    >>> square_name(28), square_name(64)
    ('e4', 'i1')
    """
    return SQUARE_NAMES[_checked(square)]


def file_of(square: int) -> int:
    """The file of a square, with 0 for the a-file.

    >>> file_of(28)
    4
    """
    return FILE_OF[_checked(square)]


def rank_of(square: int) -> int:
    """The rank of a square, with 0 for White's first.

    >>> rank_of(28)
    3
    """
    return RANK_OF[_checked(square)]


def parse_square(name: str) -> int:
    """The square with an algebraic name.

    >>> parse_square("e4")
    28
    """
    if name not in SQUARES_BY_NAME:
        raise NotationError(f"{quote(name)} is not a square from a1 to {SQUARE_NAMES[-1]}")
    return SQUARES_BY_NAME[name]
