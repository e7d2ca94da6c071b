"""Driving the compiled games, and turning their log into UCI or SAN."""

from anymove.board.move import Move
from anymove.board.outcome import DRAW, LOSS_FOR, Outcome
from anymove.board.shape.bitboard import FULL
from anymove.kernel.bitboard.arrays import board_of, piece_numbers, tables_of
from anymove.kernel.bitboard.games import (
    CAPTURES,
    CASTLES,
    CHECKS,
    ENDINGS,
    PLIES_A_CALL,
    allocate,
    play_on,
)
from anymove.kernel.bitboard.layout import NONE
from anymove.kernel.jit import signed
from anymove.notation.san import write_castling, write_san
from anymove.pieces.army import Army
from anymove.rules.game import MAX_PLIES, GameOptions, Played
from anymove.rules.state.state import State

_MOST_SPELLINGS = 100_000
# By ending, and by the side to move.
_OUTCOMES = [
    [Outcome(loss if ending in ("checkmate", "no-moves") else DRAW, ending) for loss in LOSS_FOR]
    for ending in ENDINGS
]


class Player:
    def __init__(self, army: Army, options: GameOptions) -> None:
        self._options = options
        self._castlings = army.castlings
        self._tables = tables_of(army)
        self._numbers = piece_numbers(army)
        self._letters = [piece.letter for piece in self._numbers]
        self._game = allocate(logged=bool(options.notation))
        self._spellings: dict[int, Move | str] = {}
        self._start: State | None = None

    def play(self, start: State, seed: int) -> Played:
        if start is not self._start:
            self._start, self._first_board = start, board_of(start, self._numbers)
        self._game.boards[0] = self._first_board
        notation, claims, max_plies = self._options
        arrays = self._tables, self._game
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
        outcome = _OUTCOMES[ending][start.turn + ply & 1]
        if moves and notation == "san" and outcome.termination == "checkmate":
            moves[-1] = str(moves[-1]).replace("+", "#")  # The log knows only that it was a check.
        return Played(outcome, ply, moves)

    def _read_log(self, plies: int, chess960: bool) -> list[Move | str]:
        """Most plies need no detail, and have been spelt before."""
        codes, details = self._game.log[0, :plies].tolist(), self._game.log[1, :plies]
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
                destination = self._castlings.destination(origin, destination, detail)
            move = Move(origin, destination, promotion)
            return str(move) if self._options.notation == "uci" else move
        if code & CASTLES:
            san = write_castling(origin, destination)
        else:
            san = write_san(letter, origin, destination, promotion, bool(code & CAPTURES), detail)
        return san + "+" if code & CHECKS else san
