"""The amazon moves as a queen or a knight."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl
from anymove_plugins.pieces.knight import knight
from anymove_plugins.pieces.queen import queen


def amazon(square: int, color: Color) -> Iterator[Ray]:
    yield from queen(square, color)
    yield from knight(square, color)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("amazon", rays=amazon, description=__doc__)]
