"""What a repeated position means."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from anymove.board.outcome import Outcome
from anymove.conditions.clause import Clause, Number, Switch, ended
from anymove.conditions.words import VERBS, Words
from anymove.rules.referee.endings import perpetual_checkers, repetitions
from anymove.rules.state.state import State


@dataclass(frozen=True)
class Repetition(Clause):
    """A position that has stood so many `times` has `result` for the side to move, or wins for
    "white" or "black". With `checks`, a side that has checked all the while loses.

    >>> Repetition(4, checks=True).sentence()
    'When a position has stood 4 times, the game is drawn, but checking all the while loses.'
    """

    times: Number
    result: Literal["win", "loss", "draw", "white", "black"] = "draw"
    _: KW_ONLY
    checks: Switch = False

    def say(self, words: Words) -> str:
        ending = f"{self.result.title()} wins"
        if self.result in VERBS:
            ending = f"the side to move {VERBS[self.result]}"
        text = f"When a position has stood {self.times} times, "
        text += "the game is drawn" if self.result == "draw" else ending
        return f"{text}, but checking all the while loses." if self.checks else f"{text}."

    def data(self) -> dict[str, object]:
        return {"repetition": False}

    @property
    def keeps_material(self) -> bool:
        return self.result == "draw"

    def verdict(self, state: State, targets: list[int]) -> Outcome | None:
        if repetitions(state) < max(self.times, 2):
            return None
        if self.checks and (guilty := perpetual_checkers(state)):
            if len(guilty) > 1:
                return Outcome.draw("repetition")
            return ended("loss", guilty[0], "perpetual-check")
        if self.result == "white" or self.result == "black":
            return ended("win", self.result == "black", "repetition")
        return ended(self.result, state.turn, "repetition")
