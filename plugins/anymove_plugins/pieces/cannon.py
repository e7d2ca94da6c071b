"""The cannon of xiangqi moves as a rook, but captures only over exactly one other man."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk

DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)


def cannon(square: int, color: Color) -> Iterator[Ray]:
    for direction in DIRECTIONS:
        yield Ray(walk(square, direction), capture=False)
        yield Ray(walk(square, direction), quiet=False, hop=True)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("cannon", rays=cannon, description=__doc__)]
