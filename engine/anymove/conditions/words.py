"""The words in which a rule is told to a player."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from anymove.board.piece import COLORS, EVERY, KING, LETTER, ROYAL, SLOT_NAMES, Color
from anymove.board.shape.bitboard import squares_of
from anymove.board.shape.board import USUAL
from anymove.board.shape.square import FILE_OF, RANK_OF, SQUARE_NAMES
from anymove.board.variant import Variant, name_in
from anymove.conditions.zones import bitboard_for
from anymove.notation.fen import parse_fen

VERBS = {"win": "wins", "loss": "loses", "draw": "draws"}
_CHESS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -"


class Words:
    """Names for the men, the sides and the squares of a variant, which is chess by default.

    One rule can change how another is told: the game `has_check`, it `is_scored` where it would be
    drawn, or a side `may_pass` and so is never without a move.

    >>> Words().men("nb"), Words().zone(range(8, 16))
    ('knight or bishop', 'rank 2 (for Black, rank 7)')
    """

    def __init__(self, variant: Variant | None = None) -> None:
        self.variant = variant or Variant("chess", _CHESS, SLOT_NAMES)
        self.start = parse_fen(self.variant.start, None)
        self._board = self.start.board or USUAL
        self.has_check, self.is_scored, self.may_pass = True, False, False
        self.royal = self.men(ROYAL)
        only, *others = self.variant.pieces or [""]
        self.man = name_in(self.variant, only) if only and not others else "man"
        self.many = "men" if self.man == "man" else f"{self.man}s"

    @property
    def draws(self) -> str:
        return "ends the game" if self.is_scored else "draws"

    @property
    def is_drawn(self) -> str:
        return "ends" if self.is_scored else "is drawn"

    def side(self, color: int) -> str:
        return self.variant.look.sides[color]

    def by_side(self, words: Callable[[Color], str], side: Color | None = None) -> str:
        """Of one side, or of both."""
        if side is not None:
            return words(side)
        white, black = map(words, COLORS)
        return white if white == black else f"{white} (for {self.side(Color.BLACK)}, {black})"

    def men(
        self, men: str | Mapping[Color, str], word: str = "or", side: Color | None = None
    ) -> str:
        if isinstance(men, Mapping):
            return self.by_side(lambda color: self.men(men.get(color, ""), word), side)
        if men == EVERY:
            return self.man
        letters = [self.variant.royal or KING] if men == ROYAL else re.findall(LETTER, men)
        names = dict.fromkeys(name_in(self.variant, each) for each in letters)
        return listed(names, word) or "nothing"

    def limits(self, most: Mapping[str, int]) -> str:
        return listed(f"{n} {self.men(men)}{'' if n == 1 else 's'}" for men, n in most.items())

    def zone(self, zone: Any, side: Color | None = None) -> str:
        return self.by_side(lambda color: self._zone(zone, color), side)

    def _zone(self, zone: Any, color: Color) -> str:
        if callable(zone.get(color) if isinstance(zone, Mapping) else zone):
            return "certain squares"
        if not isinstance(zone, Collection):
            return str(zone)
        board = self._board
        if (mask := bitboard_for(zone, board, color)) in (0, board.mask):
            return "any square" if mask else "no square"
        squares, others = [*squares_of(mask)], [*squares_of(board.mask ^ mask)]
        if len(others) < min(3, board.files, len(squares)):
            return f"any square but {listed((SQUARE_NAMES[at] for at in others), 'and')}"
        outside = {RANK_OF[at] for at in others}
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


def one(name: str) -> str:
    return f"an {name}" if name[:1] in "aeiou" else f"a {name}"


def listed(names: Iterable[str], word: str = "or") -> str:
    *first, last = [*names] or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(number: float, noun: str) -> str:
    return f"{number:.10g} {noun}{'' if number == 1 else 's'}"
