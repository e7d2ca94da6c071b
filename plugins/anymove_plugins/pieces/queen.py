"""The queen slides along files, ranks and diagonals."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)


def queen(square: int, color: Color) -> Iterator[Ray]:
    for direction in DIRECTIONS:
        yield Ray(walk(square, direction))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("queen", rays=queen, description=__doc__)]
