"""Ending a game when a side runs out of some men."""

from dataclasses import KW_ONLY
from functools import cached_property
from typing import Literal

from anymove.board.outcome import Outcome
from anymove.board.piece import Color
from anymove.conditions.clause import (
    EACH,
    Clause,
    Ending,
    Kinds,
    Number,
    Result,
    Switch,
    count_men,
    ended,
    starts_with,
)
from anymove.conditions.words import VERBS, Words, listed, one
from anymove.rules.moves.captures import captures_of
from anymove.rules.state.state import State


class Extinct(Clause):
    """A side has `result` once only `left` of its `men` remain, while the other has `against`.

    Spaces part kinds that are counted each by itself, and men in the pocket count if `held`. With
    `behind`, having fewer than the other side is enough. With a `reply`, the side has one more
    "move", or "capture", to bring the other down too. With `own_first`, a move that leaves both
    sides short counts for the side that made it.

    >>> Extinct("k q").sentence()
    'A side loses once it has no king or no queen left.'
    """

    men: Kinds
    result: Result = "loss"
    _: KW_ONLY
    left: Number = 0
    against: Number = 0
    behind: Switch = False
    reply: Literal["", "move", "capture"] = ""
    own_first: Switch = False
    held: Switch = True
    ending: Ending = "extinction"
    is_goal = True

    def say(self, words: Words) -> str:
        names = ["man of some kind"] if self.men == EACH else map(words.men, self.men.split())
        few = f"only {self.left}" if self.left else "no"
        text = f"A side {VERBS[self.result]} once it has "
        if self.behind:
            text += f"lost {one(listed(names))} more than the other side"
        else:
            text += f"{listed(f'{few} {name}' for name in names)} left"
        if self.against:
            text += f", while the other has {self.against} or more"
        return f"{text}, unless it draws level at once." if self.reply else f"{text}."

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        if ending != self.ending or ending not in ("extinction", "king-captured"):
            return None
        name = "man of a kind" if self.kinds[1:] else words.men(self.men)
        if self.left:
            return f"a side having only {self.left} {name} left"
        lost = one(name) if self.behind else f"the last {name}"
        is_taken = winner is not None and self.result == "loss"
        return f"taking {lost}" if is_taken else f"losing {lost}"

    @cached_property
    def kinds(self) -> list[str]:
        return [*self.setting.variant.pieces] if self.men == EACH else self.men.split()

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        first = state.turn ^ 1 if self.own_first else state.turn
        for color in first, first ^ 1:
            for kind in self.kinds:
                own = count_men(state, kind, color, self.held)
                if own > self.left and not self.behind:
                    continue
                # A side that starts without a kind has none to lose.
                if not (self.against or starts_with(self, state, kind, color)):
                    continue
                others = count_men(state, kind, color ^ 1, self.held)
                if others <= self.left and (self.reply == "capture" or self._draws_level):
                    return Outcome.draw(self.ending)
                if others < self.against or (self.behind and own >= others):
                    continue
                if not (color == state.turn and self._may_reply(state, targets, others)):
                    return ended(self.result, color, self.ending)
        return None

    @property
    def _draws_level(self) -> bool:
        """With `against`, a game in which both sides are short goes on."""
        return bool(self.reply) and not self.against

    def _may_reply(self, state: State, targets: list[int], others: int) -> bool:
        """Whether taking one more man would save the side to move, and it is given the chance."""
        if not self.reply or others != (self.against or self.left + 1):
            return False
        return self.reply == "move" or any(captures_of(state, targets))
