"""Passing the turn."""

from dataclasses import KW_ONLY

from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, EVERY
from anymove.board.shape.bitboard import BIT
from anymove.conditions.clause import Clause, Men, Switch, first_of
from anymove.conditions.words import Words
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, Targets, index_at

# How many passes have just been made.
PASSES = "passes"


class Pass(Clause):
    """A side may pass, which is spelt as a move of the first of its `men` to its own square. With
    `stuck`, it may only if it has no other move. Two passes in a row draw.

    >>> Pass(stuck=True).sentence()
    'A side that has no other move may pass. A second pass in a row draws.'
    """

    men: Men = EVERY
    _: KW_ONLY
    stuck: Switch = False

    def say(self, words: Words) -> str:
        sides = COLORS if isinstance(self.men, str) else [c for c in COLORS if self.men.get(c)]
        who = words.side(sides[0]) if len(sides) == 1 else "A side"
        if self.stuck:
            who += ", with no other move," if len(sides) == 1 else " that has no other move"
        return f"{who} may pass. A second pass in a row {words.draws}."

    def data(self) -> dict[str, object]:
        return {"clocks": {PASSES: 0}}

    def adds(self, state: State) -> list[Step]:
        first = first_of(self.squares(state, state.turn))
        return [] if first is None else [(index_at(state, first), first, None)]

    def restrict(self, state: State, targets: Targets) -> Targets:
        if self.stuck and sum(map(int.bit_count, targets)) > 1:
            for index, square, _ in self.adds(state):
                targets[index] &= ~BIT[square]
        return targets

    def tally(self, state: State, step: Step, after: State) -> State:
        tallies, (index, square, letter) = state.army.tallies, step
        is_pass = index < len(state.ours) and state.ours[index].square == square and not letter
        passes = tallies.read(state.placement, PASSES) + 1 if is_pass else 0
        if change := passes - tallies.read(after.placement, PASSES):
            after.placement = tallies.add(after.placement, PASSES, change)
        return after

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        is_over = state.army.tallies.read(state.placement, PASSES) > 1
        return Outcome.draw("passes") if is_over else None
