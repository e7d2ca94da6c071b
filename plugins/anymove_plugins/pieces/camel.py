"""The camel leaps three squares one way and one square across."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

LEAPS = (1, 3), (3, 1), (3, -1), (1, -3), (-1, -3), (-3, -1), (-3, 1), (-1, 3)


def camel(square: int, color: Color) -> Iterator[Ray]:
    for leap in LEAPS:
        yield Ray(walk(square, leap, limit=1))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("camel", rays=camel, description=__doc__)]
