"""The mao, the horse of xiangqi, leaps as a knight unless the square beside it is in the way."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl, walk
from anymove_plugins.pieces.knight import LEAPS


def mao(square: int, color: Color) -> Iterator[Ray]:
    for files, ranks in LEAPS:
        first_step = int(files / 2), int(ranks / 2)
        yield Ray(walk(square, (files, ranks), limit=1), gate=walk(square, first_step, limit=1))


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("mao", rays=mao, description=__doc__)]
