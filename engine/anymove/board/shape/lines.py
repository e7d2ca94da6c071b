"""The lines through each square of a board, and its neighbours, as bitboards."""

from functools import lru_cache

from anymove.board.shape.bitboard import BIT
from anymove.board.shape.board import Board

Steps = tuple[tuple[int, int], ...]

STRAIGHT = (0, 1), (1, 0), (0, -1), (-1, 0)
EVERY_WAY = (*STRAIGHT, (1, 1), (1, -1), (-1, -1), (-1, 1))


@lru_cache(maxsize=32)
def lines_of(board: Board, steps: Steps) -> dict[int, list[list[int]]]:
    """For each square and step, the bits of the squares that repeating the step meets."""
    return {
        square: [[BIT[at] for at in board.walk(square, *step, None)] for step in steps]
        for square in board.numbers
    }


@lru_cache(maxsize=32)
def neighbours_of(board: Board, steps: Steps = EVERY_WAY) -> dict[int, int]:
    lines = lines_of(board, steps).items()
    return {square: sum({line[0] for line in ways if line}) for square, ways in lines}
