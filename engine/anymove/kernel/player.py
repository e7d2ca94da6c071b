"""Driving the compiled games, and turning their log into UCI or SAN."""

import numpy as np

from anymove.board.bitboard import FULL
from anymove.board.move import Move
from anymove.kernel.arrays import board_of, piece_numbers, tables_of
from anymove.kernel.games import CAPTURES, CASTLES, CHECKS, ENDINGS, PLIES_A_CALL, RING, play_on
from anymove.kernel.jit import signed
from anymove.kernel.layout import BOARD, NONE
from anymove.notation.san import write_castling, write_san
from anymove.pieces.army import Army
from anymove.rules.castling import orthodox_destination
from anymove.rules.game import MAX_PLIES, GameOptions, Played
from anymove.rules.outcome import DRAW, LOSS_FOR, Outcome
from anymove.rules.state import State

_MOST_SPELLINGS = 100_000


class Player:
    def __init__(self, army: Army, options: GameOptions) -> None:
        self._options = options
        self._tables = tables_of(army)
        self._numbers = piece_numbers(army)
        self._letters = [piece.letter for piece in self._numbers]
        self._boards = np.zeros(RING, BOARD)
        self._targets = np.zeros(64, np.int64)
        self._log = np.zeros((2, PLIES_A_CALL if options.notation else 0), np.int64)
        self._spellings: dict[int, Move | str] = {}
        self._start: State | None = None

    def play(self, start: State, seed: int) -> Played:
        if start is not self._start:
            self._start, self._first_board = start, board_of(start, self._numbers)
        self._boards[0] = self._first_board
        notation, claims, max_plies = self._options
        arrays = self._tables, self._boards, self._targets, self._log
        moves: list[Move | str] = []
        ply = drawn = 0
        while True:
            first, last = ply, min(ply + PLIES_A_CALL, max_plies)
            ending, ply, drawn = play_on(*arrays, signed(seed), drawn, first, last, claims)
            if notation:
                moves += self._read_log(ply - first, start.chess960)
            if ending != NONE or ply == max_plies:
                break
        if ending == NONE:
            return Played(MAX_PLIES, ply, moves)
        termination = ENDINGS[ending]
        is_lost = termination in ("checkmate", "no-moves")
        result = LOSS_FOR[(start.turn + ply) & 1] if is_lost else DRAW
        if termination == "checkmate" and moves and notation == "san":
            moves[-1] = str(moves[-1]).replace("+", "#")  # The log knows only that it was a check.
        return Played(Outcome(result, termination), ply, moves)

    def _read_log(self, plies: int, chess960: bool) -> list[Move | str]:
        """Most plies need no detail, and have been spelt before."""
        codes, details = self._log[0, :plies].tolist(), self._log[1, :plies]
        known = self._spellings
        if len(known) > _MOST_SPELLINGS:
            known.clear()
        for code in set(codes).difference(known):
            known[code] = self._spell(code, 0, chess960)
        moves = list(map(known.__getitem__, codes))
        for ply in details.nonzero()[0].tolist():
            moves[ply] = self._spell(codes[ply], int(details[ply]) & FULL, chess960)
        return moves

    def _spell(self, code: int, detail: int, chess960: bool) -> Move | str:
        origin, destination = code & 63, code >> 6 & 63
        letter, landed = self._letters[code >> 12 & 63], self._letters[code >> 18 & 63]
        promotion = None if landed == letter else landed
        if self._options.notation != "san":
            if code & CASTLES and not chess960:
                destination = orthodox_destination(origin, destination, detail)
            move = Move(origin, destination, promotion)
            return str(move) if self._options.notation == "uci" else move
        if code & CASTLES:
            san = write_castling(origin, destination)
        else:
            san = write_san(letter, origin, destination, promotion, bool(code & CAPTURES), detail)
        return san + "+" if code & CHECKS else san
