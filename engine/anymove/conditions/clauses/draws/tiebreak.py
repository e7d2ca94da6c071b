"""Who wins in place of a draw."""

from dataclasses import field
from functools import partial
from typing import Annotated

from anymove.board.decor import Decor
from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, EVERY, Color
from anymove.conditions.clause import Clause, Worths, count_men, ended
from anymove.conditions.contracts import is_real
from anymove.conditions.words import Words, listed
from anymove.rules.state.state import State

# The endings that have a winner only by this clause.
_DRAWS = (
    "bikjang fivefold-repetition full-board insufficient-material move-rule passes repetition "
    "seventyfive-moves stalemate"
)


class Tiebreak(Clause):
    """In place of a draw, the side with more `points` on the board wins. Black begins with `bonus`.

    The endings in `but` stay draws, and so does a claim.

    >>> Tiebreak(bonus=1).sentence()
    'In place of a draw, Black wins.'
    """

    points: Worths = field(default_factory=dict)
    bonus: Annotated[float, is_real, "a number"] = 0
    but: Annotated[str, lambda value: isinstance(value, str), "names of endings"] = ""
    is_goal = True

    def say(self, words: Words) -> str:
        if not (self.points or self.bonus):
            return "A draw stays a draw."
        if not self.points:
            return f"In place of a draw, {words.side(self.bonus > 0)} wins."
        worths = listed((f"{words.men(men)} {n}" for men, n in self.points.items()), "and")
        text = f"The side with more {self._counted(words)} at the end wins."
        if [*self.points] != [EVERY]:
            text = f"A game that ends with no winner goes to the side with more points: {worths}."
        return f"{text} {words.side(1)} has {self.bonus} to begin with." if self.bonus else text

    def _counted(self, words: Words) -> str:
        return words.many if [*self.points] == [EVERY] else "points"

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        if winner is None or ending not in _DRAWS.split():
            return None
        if not self.points:
            return f"holding a draw ({ending.replace('-', ' ')})"
        return f"having more {self._counted(words)} at the end"

    def decor(self, state: State) -> Decor:
        count = partial(count_men, state, held=False)
        white, black = (sum(n * count(men, c) for men, n in self.points.items()) for c in COLORS)
        return Decor(scores=(white, black + self.bonus) if self.points else ())

    def tiebreak(self, state: State, draw: Outcome) -> Outcome:
        lead = -self.bonus
        for men, worth in self.points.items():
            white, black = (state.army.squares_with(state.placement, men, c) for c in (0, 1))
            lead += worth * (white.bit_count() - black.bit_count())
        if not lead or draw.termination in self.but.split():
            return draw
        return ended("win", lead < 0, draw.termination)
