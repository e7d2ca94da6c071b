"""The grasshopper goes along a queen's line over the first man, and lands just behind it.

It needs a hurdle, which rays cannot say, so it is a function.
"""

from collections.abc import Iterator
from itertools import pairwise

from anymove import MoveGenerator, Position, hookimpl, walk

DIRECTIONS = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)


def grasshopper(position: Position, square: int) -> Iterator[int]:
    for direction in DIRECTIONS:
        for hurdle, landing in pairwise(walk(square, direction)):
            if position.piece_at(hurdle):
                piece = position.piece_at(landing)
                if piece is None or piece.color != position.turn:
                    yield landing
                break


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("grasshopper", targets=grasshopper)]
