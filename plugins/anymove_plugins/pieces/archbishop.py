"""The archbishop moves as a bishop or a knight."""

from collections.abc import Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl
from anymove_plugins.pieces.bishop import bishop
from anymove_plugins.pieces.knight import knight


def archbishop(square: int, color: Color) -> Iterator[Ray]:
    yield from bishop(square, color)
    yield from knight(square, color)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [MoveGenerator("archbishop", rays=archbishop, description=__doc__)]
