"""The end of a game, as a value."""

from __future__ import annotations

from typing import NamedTuple

from anymove.board.piece import Color, as_color

DRAW = "1/2-1/2"
LOSS_FOR = ("0-1", "1-0")


class Outcome(NamedTuple):
    """A result as PGN spells it, and the rule that brought it about.

    >>> from anymove import load_rules
    >>> load_rules().position("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1").outcome()
    Outcome(result='1/2-1/2', termination='stalemate')
    >>> Outcome.win(Color.BLACK, "explosion")
    Outcome(result='0-1', termination='explosion')
    """

    result: str
    termination: str

    @classmethod
    def win(cls, winner: Color, termination: str) -> Outcome:
        """A game that one side has won."""
        return cls(LOSS_FOR[as_color(winner).other], termination)

    @classmethod
    def draw(cls, termination: str) -> Outcome:
        """A drawn game."""
        return cls(DRAW, termination)
