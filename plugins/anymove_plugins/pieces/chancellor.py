"""The chancellor moves as a rook or a knight."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl
from anymove_plugins.pieces.knight import knight
from anymove_plugins.pieces.rook import rook


def chancellor(square: int, color: Color) -> Iterator[Ray]:
    yield from rook(square, color)
    yield from knight(square, color)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("chancellor", rays=chancellor, description=__doc__)]
