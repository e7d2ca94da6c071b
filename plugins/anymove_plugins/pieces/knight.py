"""The knight leaps two squares one way and one square across."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

LEAPS = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)


def knight(square: int, color: Color) -> Iterator[Ray]:
    for leap in LEAPS:
        yield Ray(walk(square, leap, limit=1))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("knight", rays=knight, description=__doc__)]
