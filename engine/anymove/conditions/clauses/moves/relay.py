"""Men that borrow the move of a knight that guards them."""

from functools import cached_property

from anymove.board.errors import OptionError
from anymove.board.piece import KING
from anymove.board.shape.bitboard import BIT, bitboard_of
from anymove.board.shape.lines import neighbours_of
from anymove.conditions.clause import Clause, Setting, Switch
from anymove.conditions.words import Words
from anymove.pieces.man import Man
from anymove.rules.state.state import State
from anymove.rules.state.steps import Targets

_KNIGHT = "n"
_LEAPS = tuple((x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y))


class Relay(Clause):
    """Any man but a king may move as the knights do while one of its side is a leap away, though a
    pawn not to the first or last rank. Without `checks`, no leap gives check.

    >>> Relay().sentence()
    'Any man but a king that its own knight guards may also leap as one.'
    """

    checks: Switch = True

    def say(self, words: Words) -> str:
        but = "" if self.checks else ", which gives no check"
        return f"Any man but a king that its own knight guards may also leap as one{but}."

    def fitted(self, setting: Setting) -> "Relay":
        letters = setting.variant.pieces.keys()
        if _KNIGHT not in letters or letters <= {_KNIGHT, KING}:
            raise OptionError("it needs knights, and men for them to guard")
        return super().fitted(setting)

    def data(self) -> dict[str, object]:
        letters = (each for each in self.setting.variant.pieces if each not in (_KNIGHT, KING))
        return {"borrows": {letter: [_KNIGHT] for letter in letters}}

    def has_stage(self, name: str) -> bool:
        return not self.checks if name == "gives_check" else super().has_stage(name)

    @property
    def never_checked(self) -> dict[int, int]:
        return {} if self.checks else self._leaps

    @cached_property
    def _leaps(self) -> dict[int, int]:
        return neighbours_of(self.setting.board, _LEAPS)

    @cached_property
    def _ends(self) -> int:
        return bitboard_of(self.setting.board.rank(0) + self.setting.board.rank(-1))

    def moves_as(self, state: State, man: Man) -> list[Man] | None:
        color, letter = man.piece
        knights = state.army.squares_with(state.placement, _KNIGHT, color)
        if knights & self._leaps[man.square] and letter not in (_KNIGHT, KING):
            return [man.forms[letter], man.forms[_KNIGHT]]
        return None

    def gives_check(self, state: State, attacker: int, royal: int) -> bool:
        return not self._leaps[attacker] & BIT[royal]

    def restrict(self, state: State, targets: Targets) -> Targets:
        for index, man in enumerate(state.ours):
            if man.piece.letter == "p":
                targets[index] &= ~(self._leaps[man.square] & self._ends)
        return targets
