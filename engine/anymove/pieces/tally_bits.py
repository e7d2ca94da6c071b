"""Pockets, counters and the marks of promoted men, as bits of a placement above those of the men.

Kept there, they cost an ordinary move nothing, and equality and repetition follow by themselves.
"""

from collections.abc import Sequence

from anymove.board.bitboard import FULL
from anymove.board.limits import MAX_TALLY
from anymove.board.piece import COLORS, Color, Piece
from anymove.pieces.roles import Roles

# A colour, with the letter of a piece in its pocket or the name of one of its counters.
Tally = tuple[Color, str]

_WIDTH = MAX_TALLY.bit_length()


class Tallies:
    """Where each lies. The marks of promoted men begin at bit `first`, and the numbers follow."""

    def __init__(self, first: int, pocketed: Sequence[Piece], roles: Roles) -> None:
        self.first = first
        tallies = [*pocketed, *((color, name) for name, _ in roles.counters for color in COLORS)]
        base = first + FULL.bit_length()
        self.shifts: dict[Tally, int] = {t: base + _WIDTH * n for n, t in enumerate(tallies)}
        # By colour: what its pocket can hold, in the order in which drops sort, and their bits.
        self.pocketed = [[piece for piece in pocketed if piece.color == c] for c in COLORS]
        self.pocket_masks = [sum(self.bits(p, MAX_TALLY) for p in own) for own in self.pocketed]

    def bits(self, tally: Tally, amount: int) -> int:
        """What to add to a placement to raise a tally by an amount, or to lower it."""
        return amount << self.shifts[tally]

    def read(self, placement: int, tally: Tally) -> int:
        return placement >> self.shifts[tally] & MAX_TALLY

    def promoted(self, placement: int) -> int:
        return placement >> self.first & FULL
