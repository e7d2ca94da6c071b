"""Capturing by a jump, as in draughts."""

from dataclasses import KW_ONLY

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.conditions.clause import Clause, Men, Switch
from anymove.conditions.words import Words
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import reach
from anymove.rules.moves.captures import victims_of
from anymove.rules.state.legs import split_legs
from anymove.rules.state.state import State, man_at, walls_of
from anymove.rules.state.steps import Step, Targets


class Jump(Clause):
    """A hop of one of `men` must be over an enemy, and captures it. With `onward`, the man then
    jumps on for as long as it can.

    >>> Jump("p").sentence()
    'Any pawn hops only over an enemy, and so captures it.'
    """

    men: Men
    _: KW_ONLY
    onward: Switch = False
    checks_from_afar = True

    def say(self, words: Words) -> str:
        text = f"Any {words.men(self.men)} hops only over an enemy, and so captures it."
        return f"{text} It must then jump on for as long as it can." if self.onward else text

    def has_stage(self, name: str) -> bool:
        return super().has_stage(name) and (self.onward or name != "legs")

    def takes(self, state: State, index: int, destination: int) -> int:
        return self._hurdle(state, state.ours[index], destination)

    def legs(self, state: State, step: Step, after: State) -> list[int | None] | None:
        legs = split_legs(step[2])[1]
        man = man_at(after, legs[-1][0] if legs else step[1])
        if not (man and victims_of(state, step)):
            return None
        squares = squares_of(reach(after, man))
        return [at for at in squares if self._hurdle(after, man, at) & after.them] or None

    def restrict(self, state: State, targets: Targets) -> Targets:
        for index, man in enumerate(state.ours):
            for square in squares_of(targets[index]):
                if self._hurdle(state, man, square) & ~state.them:
                    targets[index] ^= BIT[square]
        return targets

    def _hurdle(self, state: State, man: Man, destination: int) -> int:
        """The bit of what a man hops over on its way to a square, or 0."""
        if not man.bit & self.squares(state, state.turn):
            return 0
        occupied = state.us | state.them | walls_of(state)
        for track in man.tracks:
            if track.hop and destination in track.squares:
                passed = track.squares[: track.squares.index(destination)]
                return next((BIT[at] for at in passed if BIT[at] & occupied), 0)
        return 0
