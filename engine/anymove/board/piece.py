"""The two colours, and a piece as a colour with a letter."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from anymove.board.errors import OptionError, show

# The letters of the six slots. A slot's duties stay with its letter whatever generator fills it.
PAWN, ROOK, KING = "p", "r", "k"
# A letter after "+" is the promoted kind of that letter, as in shogi.
LETTER = r"\+?[a-z]"
# In place of letters, these stand for men of every kind, and for the royal ones.
EVERY, ROYAL = "*", "<royal>"
SLOT_NAMES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}


class Color(IntEnum):
    """White or Black.

    >>> Color.WHITE.other is Color.BLACK, Color.BLACK.forward
    (True, -1)
    """

    WHITE = 0
    BLACK = 1

    @property
    def other(self) -> Color:
        """The opponent."""
        return COLORS[self ^ 1]

    @property
    def forward(self) -> int:
        """The step in ranks towards the opponent: 1 for White, -1 for Black."""
        return 1 - 2 * self

    def __str__(self) -> str:
        return self.name.title()


COLORS = (Color.WHITE, Color.BLACK)


def as_color(value: object) -> Color:
    """Nothing but a `Color` will do, since python-chess's are the other way round."""
    if type(value) is not Color:
        raise OptionError(f"a colour is Color.WHITE or Color.BLACK, not {show(value)}")
    return value


class Piece(NamedTuple):
    """A colour and a lower-case letter, such as "n" or a promoted "+p". As text it is its FEN.

    >>> str(Piece(Color.WHITE, "n"))
    'N'
    """

    color: Color
    letter: str

    def __str__(self) -> str:
        return self.letter if self.color else self.letter.upper()


def promoted_letter(letter: str, promotion: str) -> str:
    """What a man becomes by a move that ends in a letter, in "+" or in "-"."""
    return {"+": f"+{letter}", "-": letter[1:]}.get(promotion, promotion)
