"""A bitboard is a set of squares held as an int, with bit 0 for a1."""

from collections.abc import Iterable, Iterator

from anymove.board.limits import MAX_SIDE
from anymove.board.shape.square import ALL_SQUARES, NUMBERS

# The squares a1 to h8.
FULL = (1 << 64) - 1
BIT = tuple([1 << square for square in ALL_SQUARES])
BELOW = tuple([bit - 1 for bit in BIT])
_SIDE = range(MAX_SIDE)
FILES = tuple([sum([BIT[NUMBERS[file, rank]] for rank in _SIDE]) for file in _SIDE])
RANKS = tuple([sum([BIT[NUMBERS[file, rank]] for file in _SIDE]) for rank in _SIDE])
DARK_SQUARES = sum([BIT[square] for place, square in NUMBERS.items() if not sum(place) & 1])


def squares_of(bitboard: int) -> Iterator[int]:
    """The squares of a bitboard, from a1 upwards."""
    while bitboard:
        lowest = bitboard & -bitboard
        yield lowest.bit_length() - 1
        bitboard ^= lowest


def bitboard_of(squares: Iterable[int]) -> int:
    bitboard = 0
    for square in squares:
        bitboard |= BIT[square]
    return bitboard
