"""What the men do beyond their geometry: the variant's data, as its conditions have changed it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from anymove.board.bitboard import FULL, RANKS
from anymove.board.piece import COLORS, PAWN, Color, last_rank
from anymove.board.ray import walk
from anymove.board.square import SQUARES
from anymove.board.variant import Variant


def straight_double_step(square: int, color: Color) -> dict[int, int]:
    way = walk(square, (0, color.forward), 2)
    return {way[1]: way[0]} if len(way) == 2 else {}


class Roles(NamedTuple):
    """The first three fields are by colour. `host.hooks.Condition` says what each means."""

    royal: tuple[str, ...]
    promotions: tuple[str, ...]
    promotion_squares: tuple[int, ...]
    castling: bool
    en_passant: bool
    royal_count: tuple[int, int] = (1, 1)
    double_steps: Callable[[int, Color], Mapping[int, int]] = straight_double_step
    # For each origin, the bitboard of destinations that exist at all.
    connects: tuple[int, ...] = (FULL,) * len(SQUARES)
    home_rank_pawns: bool = False
    move_rule: bool = True
    pockets: bool = False
    marks_promoted: bool = False
    counters: tuple[tuple[str, int], ...] = ()


def roles_of(variant: Variant) -> Roles:
    """With no royal man, a variant has neither castling nor en passant."""
    return Roles(
        royal=(variant.royal or "",) * len(COLORS),
        promotions=(variant.promotions if PAWN in variant.pieces else "",) * len(COLORS),
        promotion_squares=tuple(RANKS[last_rank(color)] for color in COLORS),
        castling=variant.royal is not None,
        en_passant=variant.royal is not None,
    )
