"""Where the men in a pocket come from."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from anymove.board.piece import COLORS, PAWN, Piece
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import BIT
from anymove.conditions.clause import Clause, Men, Switch
from anymove.conditions.contracts import dict_of, matches
from anymove.conditions.words import Words
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.moves.captures import victims_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step

Renaming = Annotated[Mapping[str, str], dict_of(matches("[a-z]")), "a dict of letters"]


class Pocket(Clause, kw_only=True):
    """A captured man goes to the captor's pocket: a promoted kind as its plain one, unless
    `becomes` has another letter, and a man that `marks_promoted` as a `pawn`. With `blasted`, so
    does every man that the capture blows up, each to its enemy.

    >>> Pocket().sentence()
    "A captured man goes to the captor's pocket."
    """

    becomes: Renaming = field(default_factory=dict)
    pawn: Men = PAWN
    blasted: Switch = False
    is_single = True

    def say(self, words: Words) -> str:
        return f"A captured{' or blasted' if self.blasted else ''} man goes to the captor's pocket."

    def data(self) -> dict[str, object]:
        return {"pockets": True}

    def tally(self, state: State, step: Step, after: State) -> State:
        victims = victims_of(state, step)
        for victim in victims:
            self._gain(state, after, victim, state.turn)
        if victims and self.blasted:
            left = after.us | after.them
            left |= state.ours[step[0]].bit if left & BIT[step[1]] else 0
            for man in state.ours + state.theirs:
                if not man.bit & left and man not in victims:
                    self._gain(state, after, man, man.piece.color.other)
        return after

    def _gain(self, state: State, after: State, man: Man, color: int) -> None:
        tallies = state.army.tallies
        is_marked = bool(man.bit & tallies.promoted(state.placement))
        if piece := self.gained(state.army, man.piece, is_marked, color):
            after.placement = tallies.add(after.placement, piece, 1)

    def gained(self, army: Army, taken: Piece, is_marked: bool, color: int) -> Piece | None:
        letter = taken.letter
        if is_marked and not letter[1:]:
            letter = self.pawn if isinstance(self.pawn, str) else self.pawn.get(taken.color, "")
        piece = Piece(COLORS[color], self.becomes.get(letter, letter[-1:]))
        return piece if piece in army.tallies.shifts else None


class Supply(Clause):
    """The pockets never run out of `men`, and the FEN does not show them.

    >>> Supply("p").sentence()
    'A side always has one more pawn to drop.'
    """

    men: Annotated[str, matches("[a-z]+"), 'small letters, such as "nb"']

    def say(self, words: Words) -> str:
        return f"A side always has one more {words.men(self.men)} to drop."

    def data(self) -> dict[str, object]:
        return {"pockets": True}

    def mark(self, state: State, step: Step, after: State) -> State:
        """It comes after any `Pocket` has gained one more."""
        tallies = state.army.tallies
        for piece in state.army.pieces(self.men, state.turn):
            change = 1 - tallies.read(after.placement, piece)
            after.placement = tallies.add(after.placement, piece, change)
        return after

    def read_setup(self, setup: Setup) -> Setup:
        return setup._replace(pockets=self._others(setup) + self.men.upper() + self.men)

    def write_setup(self, state: State, setup: Setup) -> Setup:
        return setup._replace(pockets=self._others(setup) or None)

    def _others(self, setup: Setup) -> str:
        return "".join(each for each in setup.pockets or "" if each.lower() not in f"{self.men}-")
