"""Other rules of promotion."""

from collections import Counter
from typing import Any

from anymove import (
    Color,
    Condition,
    Move,
    Piece,
    Position,
    Promotion,
    Setup,
    Variant,
    current_board,
    hookimpl,
)
from anymove_plugins.squares import own_rank


def in_far_ranks(square: int, color: Color) -> bool:
    return own_rank(square, color) >= current_board().ranks - 3


def at_sixth_rank(variant: Variant, start: Setup) -> dict[str, Any]:
    return {
        "promotion_squares": in_far_ranks,
        "stands": {"p": lambda square, color: not in_far_ranks(square, color)},
    }


def to_lost_men(variant: Variant, start: Setup) -> dict[str, Any]:
    army = Counter(start.men.values())

    def choices(position: Position, move: Move) -> list[str] | None:
        pawn = position.piece_at(move.origin)
        if not pawn or pawn.letter != "p" or not in_far_ranks(move.destination, pawn.color):
            return None
        lost = army - Counter(position.men().values())
        return ["", *(each for each in variant.promotions if lost[Piece(pawn.color, each)])]

    return {
        "choices": choices,
        "promoting": {"p": Promotion(variant.promotions, in_far_ranks, optional=True)},
        "stands": {"p": lambda square, color: square not in current_board().rank(-1, color)},
    }


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "early-promotion",
            description="A pawn promotes two ranks before the last.",
            fit=at_sixth_rank,
            insufficient=True,
        ),
        Condition(
            "grand-promotion",
            description="A pawn may promote on the last three ranks, and must on the last, but "
            "only to a man that its side has lost.",
            fit=to_lost_men,
            insufficient=True,
        ),
    ]
