"""Pieces that move as one piece of chess and capture as another."""

from collections.abc import Callable, Iterator

from anymove import Color, MoveGenerator, Ray, hookimpl
from anymove_plugins.pieces.bishop import bishop
from anymove_plugins.pieces.knight import knight
from anymove_plugins.pieces.rook import rook

Rays = Callable[[int, Color], Iterator[Ray]]


def divergent(name: str, moves_as: Rays, captures_as: Rays) -> MoveGenerator:
    def rays(square: int, color: Color) -> Iterator[Ray]:
        for ray in moves_as(square, color):
            yield Ray(ray.squares, capture=False)
        for ray in captures_as(square, color):
            yield Ray(ray.squares, quiet=False)

    description = f"Moves as a {moves_as.__name__}, and captures as a {captures_as.__name__}."
    return MoveGenerator(name, rays=rays, description=description)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [
        divergent("knibis", knight, bishop),
        divergent("biskni", bishop, knight),
        divergent("kniroo", knight, rook),
        divergent("rookni", rook, knight),
    ]
