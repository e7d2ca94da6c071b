"""The legal moves of a position as a lazy sequence: a move is built only when it is asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import overload

from anymove.board.bitboard import BELOW, BIT, squares_of
from anymove.board.move import Move
from anymove.board.square import is_square
from anymove.rules.castling import castling_with, orthodox_destination
from anymove.rules.legality import count_moves, legal_targets
from anymove.rules.legality_by_trial import legal_promotions
from anymove.rules.state import State

# The arguments of `advance`: the man's index, its destination and its promotion.
Step = tuple[int, int, str | None]

_new_move = tuple.__new__  # Twice as fast as calling the class.


class Moves(Sequence[Move]):
    """In canonical order: by origin, destination and promotion, with castling at its rook."""

    __slots__ = ("state", "targets", "total")

    def __init__(self, state: State, targets: list[int] | None = None) -> None:
        self.state = state
        self.targets = targets = targets or legal_targets(state)
        self.total = count_moves(state, targets)

    def __len__(self) -> int:
        return self.total

    def __iter__(self) -> Iterator[Move]:
        return map(self.spell, steps(self.state, self.targets))

    @overload
    def __getitem__(self, number: int) -> Move: ...

    @overload
    def __getitem__(self, number: slice) -> list[Move]: ...

    def __getitem__(self, number: int | slice) -> Move | list[Move]:
        if type(number) is int and 0 <= number < self.total:
            return self.spell(nth_step(self.state, self.targets, number))
        return list(self)[number]

    def __contains__(self, move: object) -> bool:
        step = self.find(move) if isinstance(move, Move) else None
        return step is not None and self.spell(step) == move

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moves | list | tuple) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<Moves {' '.join(map(str, self))}>"

    def spell(self, step: Step) -> Move:
        return move_of(self.state, self.targets, step, self.state.chess960)

    def find(self, move: Move) -> Step | None:
        """The step that a move means, with castling in either spelling; None if it is illegal."""
        origin, destination, promotion = move
        state = self.state
        if type(origin) is not int or type(destination) is not int or (origin | destination) >> 6:
            if not (is_square(origin) and is_square(destination)):
                return None
            origin, destination = int(origin), int(destination)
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
            legal = promotion in legal_promotions(state, index, destination)
            return (index, destination, promotion) if legal else None
        return (index, destination, None) if promotion is None else None


def move_of(state: State, targets: list[int], step: Step, chess960: bool) -> Move:
    index, destination, promotion = step
    origin = state.ours[index].square
    if BIT[destination] & state.us and not chess960:
        destination = orthodox_destination(origin, destination, targets[index])
    return _new_move(Move, (origin, destination, promotion))


def steps(state: State, targets: list[int]) -> Iterator[Step]:
    for index, bitboard in enumerate(targets):
        promotes = state.ours[index].promotes
        while bitboard:
            bit = bitboard & -bitboard
            bitboard ^= bit
            if bit & promotes:
                for promotion in legal_promotions(state, index, bit.bit_length() - 1):
                    yield index, bit.bit_length() - 1, promotion
            else:
                yield index, bit.bit_length() - 1, None


def nth_step(state: State, targets: list[int], number: int) -> Step:
    """One of `steps`, found by counting bits: first past whole men, then past single targets."""
    may_promote = state.placement & state.army.promoters[state.turn]
    index = 0
    for bitboard in targets:
        if may_promote and bitboard & state.ours[index].promotes:
            own_steps = list(steps(state, [0] * index + [bitboard]))
            if number < len(own_steps):
                return own_steps[number]
            number -= len(own_steps)
        else:
            count = bitboard.bit_count()
            if number < count:
                break
            number -= count
        index += 1
    while number:
        bitboard &= bitboard - 1
        number -= 1
    return index, (bitboard ^ bitboard - 1).bit_length() - 1, None
