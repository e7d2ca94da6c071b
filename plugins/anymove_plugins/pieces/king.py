"""The king steps one square any way."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

STEPS = (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)


def king(square: int, color: Color) -> Iterator[Ray]:
    for step in STEPS:
        yield Ray(walk(square, step, limit=1))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("king", rays=king, description=__doc__)]
