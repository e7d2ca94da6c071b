"""A side with no king loses with its last man."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from anymove import (
    Color,
    Condition,
    Extinct,
    MoveGenerator,
    Piece,
    Position,
    Ray,
    Setup,
    Variant,
    hookimpl,
    walk,
)
from anymove_plugins.pieces.pawn import pawn
from anymove_plugins.squares import own_rank


def back_rank_pawn(steps: int, square: int, color: Color) -> Iterator[Ray]:
    yield from pawn(square, color)
    if not own_rank(square, color):
        yield Ray(walk(square, (0, color.forward), limit=steps), capture=False)


BACK_RANK_PAWN = MoveGenerator(
    "back-rank-pawn",
    partial(back_rank_pawn, 2),
    description="A pawn that steps twice from its back rank too.",
)


def from_starting_rank(square: int, color: Color) -> dict[int, int]:
    """A double step from the back rank cannot be taken in passing."""
    way = walk(square, (0, color.forward), limit=2)
    return {way[1]: way[0]} if own_rank(square, color) == 1 and len(way) == 2 else {}


def fit(variant: Variant, start: Setup) -> dict[str, Any]:
    """Either side may be the horde. Where both start with a king, White's is an ordinary man."""
    if {*start.men.values()} >= {Piece(color, "k") for color in Color}:
        return {"royal": {Color.WHITE: ""}}
    return {"royal_count": (0, 1), "possible": has_one_king}


def has_one_king(position: Position) -> bool:
    return sum(piece.letter == "k" for piece in position.men().values()) < 2


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "back-rank-pawns",
            description="A pawn may stand on its own back rank, and step twice from there.",
            pieces={"pawn": BACK_RANK_PAWN},
            home_rank_pawns=True,
        ),
        Condition(
            "horde",
            description=__doc__,
            needs=["back-rank-pawns"],
            fit=fit,
            double_steps=from_starting_rank,
            clauses=[Extinct("*", ending="horde-destroyed")],
        ),
    ]
