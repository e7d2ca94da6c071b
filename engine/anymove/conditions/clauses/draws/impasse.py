"""Shogi's way to end a game in which a king has entered the other camp."""

from dataclasses import KW_ONLY

from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, ROYAL
from anymove.conditions.clause import Clause, Number, Squares, ended
from anymove.conditions.words import Words
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.tallies import pocket


class Impasse(Clause):
    """The side to move wins if it is not in check, and has its king and so many `others` in a
    `zone`. Those and the men in its pocket must be worth `points`, or for White one more. A rook or
    a bishop is worth five, promoted or not, and any other man one.

    >>> Impasse([63]).sentence().split(". ")[1]
    'A rook or bishop counts 5, promoted or not, and any other man 1.'
    """

    zone: Squares
    _: KW_ONLY
    others: Number = 10
    points: Number = 27

    def say(self, words: Words) -> str:
        return (
            f"A side wins when its king, out of check, and {self.others} more of its men are on "
            f"{words.zone(self.zone)}, if those men and its pocket make {self.points} points, or "
            f"for {words.side(0)} {self.points + 1}. A rook or bishop counts 5, promoted or not, "
            "and any other man 1."
        )

    def verdict(self, state: State, targets: list[int]) -> Outcome | None:
        color, camp = state.turn, self.zone_of(state.turn)
        if (state.us & camp).bit_count() <= self.others:
            return None
        letters = [man.piece.letter[-1] for man in state.ours if man.bit & camp]
        letters += pocket(state, COLORS[color])
        points = len(letters) + 4 * (letters.count("r") + letters.count("b")) - 1
        has_entered = camp & state.army.squares_with(state.placement, ROYAL, color)
        if has_entered and points + color > self.points and not referee_of(state).checkers(state):
            return ended("win", color, "impasse")
        return None
