"""Pieces that move as one piece of chess and capture as another."""

from collections.abc import Callable, Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl
from anymove_plugins.pieces.bishop import bishop
from anymove_plugins.pieces.knight import knight
from anymove_plugins.pieces.rook import rook

Rays = Callable[[int, Color], Iterator[Ray]]


def divergent(moves_as: Rays, captures_as: Rays) -> Rays:
    def rays(square: int, color: Color) -> Iterator[Ray]:
        for ray in moves_as(square, color):
            yield Ray(ray.squares, capture=False)
        for ray in captures_as(square, color):
            yield Ray(ray.squares, quiet=False)

    return rays


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [
        MoveGenerator("knibis", rays=divergent(knight, bishop)),
        MoveGenerator("biskni", rays=divergent(bishop, knight)),
        MoveGenerator("kniroo", rays=divergent(knight, rook)),
        MoveGenerator("rookni", rays=divergent(rook, knight)),
    ]
