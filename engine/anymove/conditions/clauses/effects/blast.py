"""Captures that explode."""

from anymove.board.piece import COLORS, PAWN, ROYAL
from anymove.board.shape.bitboard import BIT
from anymove.board.shape.lines import neighbours_of
from anymove.conditions.clause import Clause, Letters, count_men, starts_with
from anymove.conditions.words import Words
from anymove.rules.state.state import State, edit
from anymove.rules.state.steps import Step


class Blast(Clause, kw_only=True):
    """A capture blows up the captor and the men beside it, but for `bystanders` beside it and the
    `immune` anywhere. No check is given by a capture that would blow up one's own king.

    >>> Blast().sentence()
    'A capture blows up the captor, and every man beside it that is no pawn.'
    """

    bystanders: Letters = PAWN
    immune: Letters = ""

    def say(self, words: Words) -> str:
        text = "A capture blows up the captor, and every man beside it"
        text += f" that is no {words.men(self.bystanders)}." if self.bystanders else "."
        return f"{text} No {words.men(self.immune)} ever blows up." if self.immune else text

    def data(self) -> dict[str, object]:
        return {"royal_count": (0, 1)}

    def after_capture(self, state: State, step: Step, after: State) -> State:
        army, square = state.army, step[1]
        spared = 0
        for color in COLORS:
            spared |= army.squares_with(after.placement, self.bystanders, color) & ~BIT[square]
            spared |= army.squares_with(after.placement, self.immune, color)
        return edit(after, (neighbours_of(army.board)[square] | BIT[square]) & ~spared)

    def gives_check(self, state: State, attacker: int, royal: int) -> bool:
        """A side that has just lost its king gives none either."""
        army, color = state.army, state.turn if state.us & BIT[attacker] else state.turn ^ 1
        near = neighbours_of(army.board)[royal]
        for kind in ROYAL, *army.roles.last_royals.kinds:
            kings = army.squares_with(state.placement, kind, color)
            spared = army.squares_with(state.placement, self.immune, color)
            if kings and not kings & (~near | spared):
                return False
            is_gone = not (kings or count_men(state, kind, color))
            if is_gone and starts_with(self, state, kind, color):
                return False
        return True
