"""The rook slides along files and ranks."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)


def rook(square: int, color: Color) -> Iterator[Ray]:
    for direction in DIRECTIONS:
        yield Ray(walk(square, direction))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("rook", rays=rook, description=__doc__)]
