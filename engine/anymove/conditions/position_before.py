"""The position that a condition is shown before a move."""

from anymove.board.move import Move
from anymove.rules.move_list import Moves
from anymove.rules.moves.spelling import move_of
from anymove.rules.position import Position
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, targets_of


class PositionBefore(Position):
    """The `move` may be only on trial, so this position knows no other."""

    __slots__ = ("_known", "move")

    def __init__(self, state: State, step: Step) -> None:
        self._rules = state.army.rules
        self._state = state
        self._moves = None
        self._known = step
        self.move = move_of(state, None, step, state.chess960)

    def _step(self, move: Move | str) -> Step:
        return self._known if move is self.move else super()._step(move)

    def _legal(self) -> Moves:
        if not isinstance(self._moves, Moves):
            size = max(len(self._state.ours), self._known[0] + 1)
            self._moves = Moves(self._state, targets_of(self._state, size, [self._known]))
        return self._moves
