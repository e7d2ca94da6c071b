"""The words in which a rule is told to a player."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from anymove.board.piece import COLORS, EVERY, LETTER, ROYAL, SLOT_NAMES, Color
from anymove.board.shape.bitboard import squares_of
from anymove.board.shape.board import USUAL
from anymove.board.shape.square import FILE_OF, RANK_OF, SQUARE_NAMES
from anymove.board.variant import Variant
from anymove.conditions.zones import bitboard_for
from anymove.notation.fen import parse_fen

VERBS = {"win": "wins", "loss": "loses", "draw": "draws"}


class Words:
    """Names for the men and the squares of a variant, which is chess by default.

    >>> Words().men("nb"), Words().zone(range(8, 16))
    ('knight or bishop', 'rank 2 (for Black, rank 7)')
    """

    def __init__(self, variant: Variant | None = None) -> None:
        self._pieces = variant.pieces if variant else SLOT_NAMES
        self._board = (variant and parse_fen(variant.start, None).board) or USUAL

    def men(
        self, men: str | Mapping[Color, str], word: str = "or", side: Color | None = None
    ) -> str:
        """A man that moves unlike the one of chess goes by its letter."""
        if isinstance(men, Mapping):
            return by_side(lambda color: self.men(men.get(color, ""), word), side)
        if men in (EVERY, ROYAL):
            return "man" if men == EVERY else "king"
        names = (
            SLOT_NAMES[each] if self._pieces.get(each, "") == SLOT_NAMES.get(each) else each.upper()
            for each in re.findall(LETTER, men)
        )
        return listed(names, word) or "nothing"

    def zone(self, zone: Any, side: Color | None = None) -> str:
        if isinstance(zone, Mapping):
            return by_side(lambda color: self._zone(zone.get(color, ()), color, False), side)
        return by_side(lambda color: self._zone(zone, color, True), side)

    def _zone(self, zone: Any, color: Color, mirrors: bool) -> str:
        if callable(zone):
            return "certain squares"
        if mirrors and not isinstance(zone, Collection):
            return str(zone)
        board = self._board
        if (mask := bitboard_for(zone, board, color, mirrors)) in (0, board.mask):
            return "any square" if mask else "no square"
        squares = [*squares_of(mask)]
        outside = {RANK_OF[at] for at in squares_of(board.mask ^ mask)}
        whole = sorted({RANK_OF[at] for at in squares} - outside)
        rest = sorted((FILE_OF[at], RANK_OF[at], at) for at in squares if RANK_OF[at] in outside)
        names = [SQUARE_NAMES[at] for _, _, at in rest]
        if len(rest) > 4:
            (left, low, _), (right, high, _) = rest[0], rest[-1]
            box = [(x, y) for x in range(left, right + 1) for y in range(low, high + 1)]
            names = [f"{names[0]} to {names[-1]}"] if box == [each[:2] for each in rest] else names
        if len(whole) > 1 and whole[-1] - whole[0] == len(whole) - 1:
            return ", ".join([f"ranks {whole[0] + 1} to {whole[-1] + 1}", *names])
        return ", ".join([*(f"rank {rank + 1}" for rank in whole), *names])


def by_side(words: Callable[[Color], str], side: Color | None = None) -> str:
    """Of one side, or of both."""
    if side is not None:
        return words(side)
    white, black = map(words, COLORS)
    return white if white == black else f"{white} (for Black, {black})"


def listed(names: Iterable[str], word: str = "or") -> str:
    *first, last = [*names] or [""]
    return f"{', '.join(first)} {word} {last}" if first else last
