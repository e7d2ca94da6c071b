"""`host.random_playout`, on the compiled games."""

import numpy as np

from anymove.board.rng import Rng, seek, tell
from anymove.board.shape.bitboard import BELOW, BIT, FULL
from anymove.host.random_playout import random_playout
from anymove.kernel.bitboard.arrays import board_of, piece_numbers, tables_of
from anymove.kernel.bitboard.games import PLIES_A_CALL, RING, allocate, play_on, recap
from anymove.kernel.bitboard.layout import NONE
from anymove.kernel.jit import signed
from anymove.rules.internals import army_of, state_of
from anymove.rules.moves.make_move import advance
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.state import EnPassant, State


class CompiledPlayouts:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._army = army = army_of(rules)
        self._numbers = piece_numbers(army)
        self._men = [man for peers in army.men.values() for man in peers]
        game = allocate(logged=False)
        self._arrays, self._boards = (tables_of(army), game), game.boards
        self._recap = np.zeros(64 + RING, np.int64)
        self._start: State | None = None

    def play(self, position: Position, plies: int, rng: Rng) -> Position | None:
        start = state_of(position)
        # The kernel knows neither other rules, nor a position's past, nor another source.
        if start.army is not self._army or start.their_seen or type(rng) is not Rng or plies < 1:
            return random_playout(position, plies, rng)
        if start is not self._start:
            self._start, self._first_board = start, board_of(start, self._numbers)
        self._boards[0] = self._first_board
        seed, drawn = tell(rng)
        ply, ending = 0, NONE
        while ply < plies and ending == NONE:
            last = min(ply + PLIES_A_CALL, plies)
            ending, ply, drawn = play_on(*self._arrays, signed(seed), drawn, ply, last, False)
        seek(rng, seed, drawn)
        return Position(self._rules, self._state_at(start, ply)) if ply == plies else None

    def _state_at(self, start: State, ply: int) -> State:
        """Python makes the last reversible moves again, which gives the state its past."""
        men, back, castling, clock, skipped, captors = recap(self._boards, ply, self._recap)
        numbers = self._recap[: men + back].tolist()
        first = start.ply + ply - back
        en_passant = None
        if captors:
            en_passant = EnPassant(skipped, BIT[skipped + (8 if first & 1 else -8)], captors & FULL)
        state = State(
            self._army,
            map(self._men.__getitem__, numbers[:men]),
            first,
            castling=castling & FULL,
            chess960=start.chess960,
            halfmove_clock=clock,
            en_passant=en_passant,
        )
        for move in numbers[men:]:
            state = advance(state, (state.us & BELOW[move & 63]).bit_count(), move >> 6)
        return state
