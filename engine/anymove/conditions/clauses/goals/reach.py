"""Winning by bringing men to a zone."""

from collections.abc import Mapping
from dataclasses import KW_ONLY

from anymove.board.decor import Decor
from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, ROYAL, Color
from anymove.board.shape.bitboard import squares_of
from anymove.conditions.clause import Clause, Ending, Men, Number, Squares, Switch, ended
from anymove.conditions.words import Words, one
from anymove.rules.moves.attacks import attackers, reach
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State


class Reach(Clause):
    """A side wins with `count` of its `men` in a `zone`, or with `crowded` one in a full zone.

    `safe` men must be out of attack. With `reply`, the other side first has one more move: a man
    that is then still there wins, but Black's `ROYAL` man may draw level.

    >>> Reach("p", [56, 63], safe=True).sentence()
    'A side wins when its pawn reaches a8, h8 (for Black, a1, h1) and is out of attack.'
    """

    men: Men
    zone: Squares
    _: KW_ONLY
    count: Number = 1
    crowded: Switch = False
    safe: Switch = False
    reply: Switch = False
    ending: Ending = "race"
    label: Ending = "goal"
    is_goal = True

    def say(self, words: Words) -> str:
        text = f"A side wins when its {words.men(self.men)} reaches {words.zone(self.zone)}"
        if not isinstance(self.men, str) or isinstance(self.zone, Mapping):
            sides = [c for c in COLORS if words.zone(self.zone, c) != "no square"]
            sides = [c for c in sides if isinstance(self.men, str) or self.men.get(c)]
            if len(sides) == 1:
                men, zone = words.men(self.men, side=sides[0]), words.zone(self.zone, sides[0])
                text = f"{words.side(sides[0])} wins when its {men} reaches {zone}"
        if self.count > 1:
            text += f", {self.count} of them at once"
        if self.crowded:
            text += ", or one when no square there is empty"
        if self.safe:
            text += " and is out of attack"
        if self.reply and self.men == ROYAL:
            text += f", unless {words.side(Color.BLACK)} draws level at once"
        elif self.reply:
            text += ", or" if self.safe else " and"
            text += " is still there after the other side's move"
        return f"{text}."

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        if ending != self.ending:
            return None
        if winner is None:
            return f"both sides reaching the {self.label}"
        return f"reaching the {self.label} with {one(words.men(self.men, side=winner))}"

    def decor(self, state: State) -> Decor:
        return Decor({self.label: state.army.board.labelled(self.zone_of(0) | self.zone_of(1))})

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        mover, waiting = state.turn, state.turn ^ 1
        is_race = self.reply and self.men_of(mover) == ROYAL
        has_arrived = self._is_there(state, waiting)
        # A zone that the other side has just filled counts only after the mover's own move.
        if (self.reply or self.safe or not self.crowded) and self._is_there(state, mover):
            if has_arrived and (is_race or (self.safe and not self.reply)):
                return Outcome.draw(self.ending)
            if self.reply or not has_arrived:
                return ended("win", mover, self.ending)
        if not has_arrived:
            return None
        may_reply = self._can_draw_level(state) if is_race else self.reply and not self.safe
        return None if may_reply else ended("win", waiting, self.ending)

    def _is_there(self, state: State, color: int) -> bool:
        zone = self.zone_of(color)
        if not zone & (state.us | state.them) or not (there := zone & self.squares(state, color)):
            return False
        is_full = self.crowded and not zone & ~(state.us | state.them)
        if there.bit_count() < self.count and not is_full:
            return False
        has_stayed = self.reply and color == state.turn
        if self.safe and there.bit_count() == self.count and not has_stayed:
            return not any(attackers(state, at, COLORS[color].other) for at in squares_of(there))
        return True

    def _can_draw_level(self, state: State) -> bool:
        own = self.squares(state, Color.BLACK)
        kings = [man for man in state.ours if man.bit & own]
        goals = (at for king in kings for at in squares_of(reach(state, king) & self.zone_of(1)))
        is_open = any(not attackers(state, at, Color.WHITE) for at in goals)
        return is_open and not referee_of(state).checkers(state)
