"""The position that a function-form generator is shown, which notes what is read of it."""

from typing import Any

from anymove.board.piece import Color, Piece
from anymove.board.shape.square import SQUARES_BY_NAME
from anymove.rules.moves.memory import EN_PASSANT, Sketch
from anymove.rules.position import Position
from anymove.rules.state.state import State

_NO_BOARD: dict[Any, Any] = {}


class WatchedPosition(Position):
    """Squares are read from a sketch. All else needs `_state`, and so cannot go unnoticed."""

    __slots__ = ("_board", "_make_state", "_reads", "_real_state", "turn")

    def __init__(self, sketch: Sketch, turn: Color) -> None:
        self._rules = sketch.army.rules
        self._moves = None
        self._board = sketch.board
        self._make_state = sketch.make_state
        self._real_state: State | None = None
        self._reads: list[Any] = []
        self.turn = turn  # type: ignore[misc]

    def piece_at(self, square: int | str) -> Piece | None:
        try:
            piece: Piece | None = self._board[square]
        except (KeyError, TypeError):
            if type(square) is str and square in SQUARES_BY_NAME:
                return self.piece_at(SQUARES_BY_NAME[square])
            return super().piece_at(square)
        self._reads.append(square)
        return piece

    @property
    def en_passant(self) -> int | None:
        if self._board is _NO_BOARD:
            return super().en_passant
        self._reads.append(EN_PASSANT)
        square: int | None = self._board[EN_PASSANT]
        return square if square is None else self._rules.board.labels[square]

    @property
    def _state(self) -> State:  # type: ignore[override]
        if self._real_state is None:
            self._real_state = self._make_state()
        return self._real_state

    def finish(self) -> list[Any] | None:
        """What was read, or None if that was more than squares.

        The sketch changes from here on, so a function that kept the position gets the real one.
        """
        self._board = _NO_BOARD
        return None if self._real_state else self._reads
