"""The grasshopper goes along a queen's line over the first man, and lands just behind it."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

DIRECTIONS = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)


def grasshopper(square: int, color: Color) -> Iterator[Ray]:
    for direction in DIRECTIONS:
        yield Ray(walk(square, direction), hop=True, beyond=1)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("grasshopper", rays=grasshopper, description=__doc__)]
