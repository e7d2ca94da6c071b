"""Who wins in place of a draw."""

from dataclasses import dataclass, field
from typing import Annotated

from anymove.board.outcome import Outcome
from anymove.board.piece import EVERY
from anymove.conditions.clause import Clause, Worths, ended
from anymove.conditions.contracts import is_real
from anymove.conditions.words import Words, listed
from anymove.rules.state.state import State


@dataclass(frozen=True)
class Tiebreak(Clause):
    """In place of a draw, the side with more `points` on the board wins. Black begins with `bonus`.

    The endings in `but` stay draws, and so does a claim.

    >>> Tiebreak(bonus=1).sentence()
    'In place of a draw, Black wins.'
    """

    points: Worths = field(default_factory=dict)
    bonus: Annotated[float, is_real, "a number"] = 0
    but: Annotated[str, lambda value: isinstance(value, str), "names of endings"] = ""

    def say(self, words: Words) -> str:
        if not (self.points or self.bonus):
            return "A draw stays a draw."
        if not self.points:
            return f"In place of a draw, {'Black' if self.bonus > 0 else 'White'} wins."
        worths = listed((f"{words.men(men)} {n}" for men, n in self.points.items()), "and")
        more = "men wins" if [*self.points] == [EVERY] else f"points wins: {worths}"
        bonus = f" Black has {self.bonus} to begin with." if self.bonus else ""
        return f"In place of a draw, the side with more {more}.{bonus}"

    def tiebreak(self, state: State, draw: Outcome) -> Outcome:
        lead = -self.bonus
        for men, worth in self.points.items():
            white, black = (state.army.squares_with(state.placement, men, c) for c in (0, 1))
            lead += worth * (white.bit_count() - black.bit_count())
        if not lead or draw.termination in self.but.split():
            return draw
        return ended("win", lead < 0, draw.termination)
