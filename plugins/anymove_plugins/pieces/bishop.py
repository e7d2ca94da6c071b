"""The bishop slides along diagonals."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

DIRECTIONS = (1, 1), (1, -1), (-1, -1), (-1, 1)


def bishop(square: int, color: Color) -> Iterator[Ray]:
    for direction in DIRECTIONS:
        yield Ray(walk(square, direction))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("bishop", rays=bishop, description=__doc__)]
