"""Which pieces a slot such as "knight", "white.q" or "*" stands for."""

from collections.abc import Mapping
from typing import TypeVar

from anymove.board.errors import OptionError, quote, suggest
from anymove.board.piece import COLORS, EVERY, Piece
from anymove.board.variant import Variant, slots_of

T = TypeVar("T")


def by_piece(variant: Variant, given: Mapping[str, T]) -> dict[Piece, T]:
    """A slot's entry wins over that for every slot, and one colour's over that for both."""
    slots = slots_of(variant)
    chosen: dict[Piece, T] = {}
    for slot in sorted(given, key=lambda slot: (EVERY not in str(slot), "." in str(slot))):
        side, _, key = str(slot).lower().rpartition(".")
        letter = key if key in variant.pieces or key == EVERY else slots.get(key)
        if letter is None:
            raise OptionError(f"{variant.name} has no slot {quote(key)}; {suggest(key, slots)}")
        if not (colors := [color for color in COLORS if side in ("", color.name.lower())]):
            raise OptionError(f"{quote(slot)} must be white.{key} or black.{key}")
        letters = variant.pieces if key == EVERY else [letter]
        chosen |= {Piece(color, each): given[slot] for color in colors for each in letters}
    return chosen
