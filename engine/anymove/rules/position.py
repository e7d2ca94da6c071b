"""A position under a set of rules: the type that programs and plugins hold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from anymove.board.bitboard import BELOW
from anymove.board.errors import MoveError, PositionError, quote
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.move import Move, parse_uci
from anymove.board.piece import COLORS, Color, Piece
from anymove.board.setup import Setup
from anymove.notation.diagram import diagram
from anymove.notation.fen import write_fen
from anymove.notation.san import parse_castling_side, parse_san
from anymove.rules.algebraic import castling_steps, check_mark, matching_steps, san_of
from anymove.rules.attacks import checkers
from anymove.rules.blame import show
from anymove.rules.castling import write_rights
from anymove.rules.making import advance
from anymove.rules.moves import Moves, Step
from anymove.rules.outcome import Outcome, claimable_draw, judge
from anymove.rules.perft import perft
from anymove.rules.state import State

if TYPE_CHECKING:
    from anymove.rules.rules import Rules


class Position:
    """An immutable, hashable position. Get one from `rules.position()`.

    Two are equal when their FEN and rules are; the moves that led to them do not count.

    >>> from anymove import load_rules
    >>> position = load_rules().position().play("e2e4").play("e5")
    >>> position.fen()
    'rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2'
    >>> position.san("g1f3"), len(position.legal_moves())
    ('Nf3', 29)
    """

    __slots__ = ("_moves", "_rules", "_state")

    def __init__(self, rules: Rules, state: State, moves: Moves | None = None) -> None:
        self._rules = rules
        self._state = state
        self._moves = moves

    @property
    def rules(self) -> Rules:
        """The rules that this position is played under."""
        return self._rules

    @property
    def turn(self) -> Color:
        """The side to move."""
        return COLORS[self._state.turn]

    @property
    def en_passant(self) -> int | None:
        """The square that a double step just skipped, while a pawn may capture there."""
        return self._state.en_passant

    @property
    def halfmove_clock(self) -> int:
        """The plies since the last capture or pawn move."""
        return self._state.halfmove_clock

    @property
    def fullmove_number(self) -> int:
        """The number of the move, which rises after Black's."""
        return self._state.ply // 2 + 1

    @property
    def chess960(self) -> bool:
        """Whether castling is that of Chess960, spelt as king takes rook."""
        return self._state.chess960

    def piece_at(self, square: int) -> Piece | None:
        """The piece on a square, or None if it is empty."""
        if not 0 <= square < 64:
            raise PositionError(f"the square {show(square)} is off the board")
        state = self._state  # `man_at`, written out: a function-form generator asks all the time.
        if state.us >> square & 1:
            return state.ours[(state.us & BELOW[square]).bit_count()].piece
        if state.them >> square & 1:
            return state.theirs[(state.them & BELOW[square]).bit_count()].piece
        return None

    def setup(self, *, shredder: bool = False) -> Setup:
        """The position as plain values. With `shredder`, castling rights are file letters."""
        state = self._state
        return Setup(
            {man.square: man.piece for man in state.ours + state.theirs},
            self.turn,
            write_rights(state, shredder),
            state.en_passant,
            state.halfmove_clock,
            self.fullmove_number,
            state.chess960,
        )

    def fen(self, *, shredder: bool = False) -> str:
        """The FEN, which is X-FEN in Chess960, or with `shredder` the Shredder FEN."""
        return write_fen(self.setup(shredder=shredder))

    def legal_moves(self) -> Sequence[Move]:
        """The legal moves in canonical order, built only as they are asked for."""
        return moves_of(self)

    def play(self, move: Move | str) -> Position:
        """The position after a `Move`, or a move in UCI or SAN. Raises `MoveError`."""
        return Position(self._rules, advance(self._state, *self._step(move)))

    def parse_move(self, text: str) -> Move:
        """The legal move that UCI or SAN text means. Raises `MoveError`."""
        return moves_of(self).spell(self._step(text))

    def san(self, move: Move | str) -> str:
        """A legal move in standard algebraic notation."""
        step = self._step(move)
        san = san_of(self._state, moves_of(self).targets, step)
        return san + check_mark(advance(self._state, *step))

    def checkers(self) -> tuple[int, ...]:
        """The squares of the men that give check."""
        return tuple(man.square for man in checkers(self._state))

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None. Moves stay playable after a draw."""
        return judge(self._state, moves_of(self).total > 0)

    def claim(self) -> str | None:
        """The draw that may be claimed now: "fifty-moves", "threefold-repetition" or None."""
        claim = claimable_draw(self._state)
        return claim if claim and not self.outcome() else None

    def perft(self, depth: int) -> int:
        """The number of legal move sequences of `depth` plies."""
        return perft(self._state, whole_number(depth, "the depth", 0, MAX_DEPTH))

    def _step(self, move: Move | str) -> Step:
        moves = moves_of(self)
        if isinstance(move, str):
            return self._read(move.strip())
        if not isinstance(move, Move):
            raise MoveError(f"a move is a Move or text, not {show(move)}")
        if step := moves.find(move):
            return step
        raise MoveError(f"illegal move {quote(spell_safely(move))} in {self.fen()}")

    def _read(self, text: str) -> Step:
        moves = moves_of(self)
        if (move := parse_uci(text)) and (step := moves.find(move)):
            return step
        if side := parse_castling_side(text):
            found = castling_steps(moves, side)
        elif san := parse_san(text):
            found = matching_steps(moves, san)
        else:
            raise MoveError(f"{quote(text)} is not a move in UCI or SAN")
        if not found:
            raise MoveError(f"illegal move {quote(text)} in {self.fen()}")
        if len(found) > 1 or (found[0][2] and not (san and san.promotion)):
            meanings = " or ".join(san_of(self._state, moves.targets, step) for step in found)
            raise MoveError(f"ambiguous move {quote(text)} in {self.fen()}: write {meanings}")
        return found[0]

    def _identity(self) -> tuple[object, ...]:
        state = self._state
        rights = state.castling, state.chess960, state.en_passant
        return self._rules._identity, state.placement, rights, state.halfmove_clock, state.ply

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __repr__(self) -> str:
        return f"<Position {self.fen()}>"

    def __str__(self) -> str:
        return diagram(self.setup().men)


def moves_of(position: Position) -> Moves:
    moves = position._moves
    if moves is None:
        moves = position._moves = Moves(position._state)
    return moves


def state_of(position: Position) -> State:
    """The working form, for the engine's own hot loops."""
    return position._state


def spell_safely(move: object) -> str:
    """UCI text for a move that someone else built, or else whatever it is."""
    if isinstance(move, Move) and all(type(end) is int and 0 <= end < 64 for end in move[:2]):
        return str(Move(move.origin, move.destination)) + str(move.promotion or "")
    return show(move)
