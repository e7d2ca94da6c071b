"""The legal moves of a position as a lazy sequence: a move is built only when it is asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import overload

from anymove.board.bitboard import BELOW, BIT, squares_of
from anymove.board.errors import MoveError, quote
from anymove.board.move import Move, parse_uci
from anymove.board.square import is_square
from anymove.notation.san import parse_castling_side, parse_drop, parse_san
from anymove.rules.moves.castling import castling_with
from anymove.rules.moves.spelling import move_of
from anymove.rules.san import castling_steps, matching_steps
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, count_moves, dropped, nth_step, promotions_of, steps


class Moves(Sequence[Move]):
    """In canonical order: by origin, destination and promotion, with castling at its rook."""

    __slots__ = ("_total", "spelling", "state", "targets")

    def __init__(self, state: State, targets: list[int] | None = None) -> None:
        self.state = state
        targets = state.army.referee.targets(state) if targets is None else targets
        self.targets: list[int] = targets
        # All the moves, where these are only some: how castling is spelt depends on the others.
        self.spelling = self.targets
        self._total = -1

    def __len__(self) -> int:
        if self._total < 0:
            self._total = count_moves(self.state, self.targets)
        return self._total

    def __bool__(self) -> bool:
        return any(self.targets)

    def __iter__(self) -> Iterator[Move]:
        return map(self.spell, steps(self.state, self.targets))

    @overload
    def __getitem__(self, number: int) -> Move: ...

    @overload
    def __getitem__(self, number: slice) -> list[Move]: ...

    def __getitem__(self, number: int | slice) -> Move | list[Move]:
        if type(number) is int and 0 <= number < len(self):
            return self.spell(nth_step(self.state, self.targets, number))
        return list(self)[number]

    def __contains__(self, move: object) -> bool:
        if isinstance(move, str):
            try:
                return len(self.meanings(move.strip())) == 1
            except MoveError:
                return False
        step = self.find(move) if isinstance(move, Move) else None
        return step is not None and self.spell(step) == move

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moves | list | tuple) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<Moves {' '.join(map(str, self))}>"

    def spell(self, step: Step) -> Move:
        return move_of(self.state, self.spelling, step, self.state.chess960)

    def find(self, move: Move) -> Step | None:
        """The step that a move means, with castling in either spelling; None if it is illegal."""
        origin, destination, promotion = move
        state = self.state
        if type(origin) is not int or type(destination) is not int or (origin | destination) >> 6:
            if not (is_square(origin) and is_square(destination)):
                return None
            origin, destination = int(origin), int(destination)
        if move.drop is not None:
            return self._find_drop(move.drop, destination) if origin == destination else None
        if not state.us & BIT[origin]:
            return None
        index = (state.us & BELOW[origin]).bit_count()
        bit = BIT[destination]
        if not self.targets[index] & bit:
            for rook in squares_of(self.targets[index] & state.us):
                if castling_with(origin, rook).king_to == destination != origin and not promotion:
                    return index, rook, None
            return None
        if state.ours[index].promotes & bit:
            legal = promotion in promotions_of(state, self.targets, index, destination)
            return (index, destination, promotion) if legal else None
        return (index, destination, None) if promotion is None else None

    def meanings(self, text: str) -> list[Step]:
        """The legal moves that UCI or SAN text could mean. Raises `MoveError` for other text."""
        state, targets = self.state, self.targets
        if (move := parse_uci(text)) and (step := self.find(move)):
            return [step]
        if side := parse_castling_side(text):
            return castling_steps(state, targets, side)
        if san := parse_san(text):
            found = matching_steps(state, targets, san)
            # A promotion must be written out, even where there is only one.
            return found * 2 if len(found) == 1 and found[0][2] and not san.promotion else found
        if move := parse_drop(text):
            return [step] if (step := self.find(move)) else []
        raise MoveError(f"{quote(text)} is not a move in UCI or SAN")

    def _find_drop(self, letter: str, square: int) -> Step | None:
        for index in range(len(self.state.ours), len(self.targets)):
            if dropped(self.state, index).letter == letter and self.targets[index] & BIT[square]:
                return index, square, None
        return None
