"""Marks, pockets, counters and clocks, as bits of a placement above those of the men.

Kept there, they cost an ordinary move nothing, and equality and repetition follow by themselves.
"""

from anymove.board.limits import MAX_COUNTER, MAX_TALLY
from anymove.board.piece import COLORS, Color, Piece
from anymove.pieces.roles import MOVES_LEFT, Roles

# A colour, with the letter of a piece in its pocket or the name of one of its counters. Or the
# name of a clock, which belongs to neither side.
Tally = tuple[Color, str] | str


class Tallies:
    """Where each lies. The marks of promoted men begin at bit `first`, and the clocks come last."""

    def __init__(self, first: int, roles: Roles) -> None:
        self.first = first
        self._board = roles.board.mask
        width = self._board.bit_length()
        self.marks = {name: first + width * n for n, name in enumerate(roles.marks, 1)}
        self.end = first + width * (len(roles.marks) + 1)
        self.shifts: dict[Tally, int] = {}
        self.limits: dict[Tally, int] = {}
        counters = [(color, name) for name in roles.counters for color in COLORS]
        held = [*dict.fromkeys(Piece(color, letter[-1]) for color, letter in roles.drops)]
        self._lay([*held, *counters], MAX_TALLY)
        self._lay([name for name in roles.clocks if name == MOVES_LEFT], MAX_COUNTER)
        # A man that is dropped with its promoted side up comes from the same store.
        for piece in roles.drops:
            self.shifts[piece] = self.shifts[Piece(piece.color, piece.letter[-1])]
        # What counts in a repetition.
        self.repeating = (1 << self.end) - 1
        self._lay([name for name in roles.clocks if name != MOVES_LEFT], MAX_COUNTER)
        # Each counter's name, and where White's and Black's number lie.
        white, black = COLORS
        self.counters = [(n, self.shifts[white, n], self.shifts[black, n]) for n in roles.counters]
        self.is_used = bool(self.shifts or self.marks or roles.marks_promoted)
        self._masks = {t: (1 << limit.bit_length()) - 1 for t, limit in self.limits.items()}
        # By colour: what its pocket can hold, and what it can drop, in order.
        self.held = [[piece for piece in held if piece.color == c] for c in COLORS]
        self.pocketed = [[piece for piece in roles.drops if piece.color == c] for c in COLORS]
        # For each of the latter, the bits of its store and the zone of its drops.
        self.holdings = [
            [(self.bits(p, MAX_TALLY), roles.drops[p]) for p in own] for own in self.pocketed
        ]
        self.pocket_masks = [sum(self.bits(p, MAX_TALLY) for p in own) for own in self.held]
        self.royal_masks = [
            sum(self.bits(p, MAX_TALLY) for p in own if p.letter in roles.royal[p.color])
            for own in self.pocketed
        ]

    def _lay(self, tallies: list[Tally], limit: int) -> None:
        for tally in tallies:
            self.shifts[tally], self.limits[tally] = self.end, limit
            self.end += limit.bit_length()

    def bits(self, tally: Tally, amount: int) -> int:
        """What to add to a placement to raise a tally by an amount, or to lower it."""
        return amount << self.shifts[tally]

    def add(self, placement: int, tally: Tally, amount: int) -> int:
        """It stops at its limits, since a look ahead may pass the end of the game."""
        held = self.read(placement, tally)
        return placement + self.bits(tally, min(max(amount, -held), self.limits[tally] - held))

    def read(self, placement: int, tally: Tally) -> int:
        return placement >> self.shifts[tally] & self._masks[tally]

    def promoted(self, placement: int) -> int:
        return placement >> self.first & self._board

    def marked(self, placement: int, name: str) -> int:
        return placement >> self.marks[name] & self._board
