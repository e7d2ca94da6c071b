"""The zebra leaps three squares one way and two squares across."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

LEAPS = (2, 3), (3, 2), (3, -2), (2, -3), (-2, -3), (-3, -2), (-3, 2), (-2, 3)


def zebra(square: int, color: Color) -> Iterator[Ray]:
    for leap in LEAPS:
        yield Ray(walk(square, leap, limit=1))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("zebra", rays=zebra, description=__doc__)]
