"""Winning by giving check."""

from typing import Annotated

from anymove.board.limits import MAX_TALLY
from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS
from anymove.conditions.clause import Clause, ended
from anymove.conditions.words import Words
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step

_COUNTER = "checks to give"
_WHITE, _BLACK = ((color, _COUNTER) for color in COLORS)


class Checks(Clause):
    """A side wins by giving check so many `times`. The FEN has how many each still needs.

    >>> Checks(3).sentence()
    'A side wins by giving check 3 times.'
    """

    times: Annotated[int, range(MAX_TALLY + 1).__contains__, f"a number up to {MAX_TALLY}"]
    is_single = is_goal = True

    def say(self, words: Words) -> str:
        times = "once" if self.times == 1 else f"{self.times} times"
        return f"A side wins by giving check {times}."

    def data(self) -> dict[str, object]:
        return {"counters": {_COUNTER: self.times}}

    def tally(self, state: State, step: Step, after: State) -> State:
        if referee_of(after).checkers(after):
            counter = _BLACK if state.turn else _WHITE
            after.placement = state.army.tallies.add(after.placement, counter, -1)
        return after

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        placement, shifts = state.placement, state.army.tallies.shifts
        white = placement >> shifts[_WHITE] & MAX_TALLY
        black = placement >> shifts[_BLACK] & MAX_TALLY
        if white and black:
            return None
        return ended("win" if white or black else "draw", 1 if white else 0, "check-count")
