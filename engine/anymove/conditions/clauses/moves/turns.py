"""Turns of several moves."""

from anymove.board.setup import Setup
from anymove.board.shape.bitboard import BIT, squares_of
from anymove.conditions.clause import Clause, Number, Switch
from anymove.conditions.words import Words
from anymove.pieces.roles import MOVES_LEFT
from anymove.rules.moves.attacks import attackers
from anymove.rules.moves.captures import victims_of_leg
from anymove.rules.moves.en_passant import double_steppers
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, index_at

# The squares that double steps have passed over, other than that of a turn's last move.
_SKIPPED = "skipped"


class Turns(Clause, kw_only=True):
    """A turn has so many moves for `white` and for `black`, and `growth` more than the turn before.
    The game's first has `first`, if that is given. A check ends a turn.

    A pawn that has made a double step, and no move since, may be taken in passing by the next
    turn's first move. With `each_in_passing`, one such capture may follow another.

    >>> Turns(white=2).sentence()
    'White makes 2 moves a turn, and Black 1. A check ends a turn.'
    """

    white: Number = 1
    black: Number = 1
    first: Number = 0
    growth: Number = 0
    each_in_passing: Switch = False
    is_single = True

    def say(self, words: Words) -> str:
        text = f"{words.side(0)} makes {self.white} moves a turn, and {words.side(1)} {self.black}."
        if self.growth:
            text = f"The number of moves in a turn starts at {self.white}, "
            text += f"and grows by {self.growth}."
        first = f" The first turn has {self.first}." if self.first else ""
        return f"{text}{first} A check ends a turn." if words.has_check else text + first

    def data(self) -> dict[str, object]:
        return {"clocks": {MOVES_LEFT: 0}, "marks": [_SKIPPED]}

    def _length(self, ply: int) -> int:
        usual = (self.black if ply & 1 else self.white) + self.growth * ply
        return max(usual if ply else self.first or usual, 1)

    def read_setup(self, setup: Setup) -> Setup:
        """A FEN that does not say otherwise is at the start of a turn."""
        whole = self._length(2 * max(setup.fullmove_number - 1, 0) + setup.turn)
        left = setup.clocks.get(MOVES_LEFT) or whole
        return setup._replace(clocks={**setup.clocks, MOVES_LEFT: left})

    def flaw(self, state: State) -> str | None:
        left, whole = state.army.tallies.read(state.placement, MOVES_LEFT), self._length(state.ply)
        # A composed position often has the move number 1, whatever the first turn's length.
        most = max(whole, self.white, self.black)
        if left > most and not self.growth:
            return f"this turn has {whole} moves, and not {left}"
        return None

    def again(self, state: State, step: Step, after: State) -> bool:
        return state.army.tallies.read(state.placement, MOVES_LEFT) > 1

    def tally(self, state: State, step: Step, after: State) -> State:
        tallies, (index, destination, _) = state.army.tallies, step
        goes_on = self.again(state, step, after) and not referee_of(after).checkers(after)
        left = tallies.read(state.placement, MOVES_LEFT)
        change = -1 if goes_on else self._length(after.ply) - left
        after.placement = tallies.add(after.placement, MOVES_LEFT, change)

        old = squares = tallies.marked(state.placement, _SKIPPED)
        may_pass = goes_on and state.army.roles.en_passant and index < len(state.ours)
        if may_pass and destination in state.ours[index].skips:
            squares |= BIT[state.ours[index].skips[destination]]
        kept = [at for at in squares_of(squares) if double_steppers(after, at)]
        if not goes_on:
            kept = [at for at in kept if _captors(after, at)]
        elif self.each_in_passing and _takes_in_passing(state, step):
            squares |= BIT[state.en_passant.square] if state.en_passant else 0
            others = squares_of(squares ^ BIT[destination])
            kept += [at for at in others if double_steppers(state, at)]
        after.placement ^= (old ^ sum({BIT[at] for at in kept})) << tallies.marks[_SKIPPED]
        return after

    def adds(self, state: State) -> list[Step]:
        return [
            (index, square, letter)
            for square in squares_of(state.army.tallies.marked(state.placement, _SKIPPED))
            for index in (_captors(state, square) if double_steppers(state, square) else ())
            for letter in state.ours[index].choices(square)
        ]

    def takes(self, state: State, index: int, destination: int) -> int:
        is_marked = BIT[destination] & state.army.tallies.marked(state.placement, _SKIPPED)
        if not (is_marked and index in _captors(state, destination)):
            return 0
        return sum({man.bit for man in double_steppers(state, destination)[:1]})


def _takes_in_passing(state: State, step: Step) -> bool:
    return not BIT[step[1]] & state.them and bool(victims_of_leg(state, step))


def _captors(state: State, square: int) -> list[int]:
    return [index_at(state, m.square) for m in attackers(state, square, state.turn) if m.is_pawn]
