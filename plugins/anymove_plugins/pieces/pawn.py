"""The pawn pushes ahead and captures diagonally."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk


def pawn(square: int, color: Color) -> Iterator[Ray]:
    yield Ray(walk(square, (0, color.forward), limit=1), capture=False)
    yield Ray(walk(square, (0, color.forward), limit=2), capture=False, initial=True)
    for side in -1, 1:
        yield Ray(walk(square, (side, color.forward), limit=1), quiet=False)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("pawn", rays=pawn, description=__doc__)]
