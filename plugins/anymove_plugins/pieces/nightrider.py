"""The nightrider repeats a knight's leap in one direction until something is in the way."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

LEAPS = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)


def nightrider(square: int, color: Color) -> Iterator[Ray]:
    for leap in LEAPS:
        yield Ray(walk(square, leap))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("nightrider", rays=nightrider, description=__doc__)]
