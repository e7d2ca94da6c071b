"""A bitboard is a set of squares held as an int, with bit 0 for a1."""

from collections.abc import Iterable, Iterator

FULL = (1 << 64) - 1
DARK_SQUARES = 0xAA55_AA55_AA55_AA55
BIT = tuple(1 << square for square in range(64))
BELOW = tuple(bit - 1 for bit in BIT)
FILES = tuple(0x0101_0101_0101_0101 << file for file in range(8))
RANKS = tuple(0xFF << 8 * rank for rank in range(8))
BACK_RANKS = RANKS[0] | RANKS[-1]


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
