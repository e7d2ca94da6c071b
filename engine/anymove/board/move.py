"""A move, as UCI spells it."""

from __future__ import annotations

from typing import NamedTuple

from anymove.board.errors import show
from anymove.board.square import SQUARE_NAMES, SQUARES_BY_NAME, is_square


class Move(NamedTuple):
    """Two squares, and the lower-case letter of a promotion. As text it is UCI.

    >>> str(Move(52, 60, "q"))
    'e7e8q'
    """

    origin: int
    destination: int
    promotion: str | None = None

    def __str__(self) -> str:
        return SQUARE_NAMES[self[0]] + SQUARE_NAMES[self[1]] + (self[2] or "")


def parse_uci(text: str) -> Move | None:
    """The move that UCI text spells, legal or not; None if it is other text."""
    origin = SQUARES_BY_NAME.get(text[:2])
    destination = SQUARES_BY_NAME.get(text[2:4])
    if origin is None or destination is None:
        return None
    if len(text) == 4:
        return Move(origin, destination)
    if len(text) == 5 and text[4].isascii() and text[4].isalpha():
        return Move(origin, destination, text[4].lower())
    return None


def spell_safely(move: object) -> str:
    """UCI text for a move that someone else built, or else whatever it is."""
    if isinstance(move, Move) and is_square(move.origin) and is_square(move.destination):
        return str(Move(move.origin, move.destination)) + str(move.promotion or "")
    return show(move)
