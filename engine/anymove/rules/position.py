"""A position under a set of rules: the type that programs and plugins hold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from anymove.board.bitboard import BELOW, BIT, squares_of
from anymove.board.errors import MoveError, PositionError, quote, show
from anymove.board.limits import MAX_DEPTH, as_int, whole_number
from anymove.board.move import Move, spell_safely
from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, Color, Piece, as_color
from anymove.board.setup import Setup
from anymove.board.square import FILE_NAMES, SQUARES, parse_square
from anymove.notation.diagram import diagram
from anymove.notation.fen import write_fen
from anymove.pieces.man import Man
from anymove.rules.checks import checking_steps
from anymove.rules.move_list import Moves
from anymove.rules.moves.attacks import attackers, reach
from anymove.rules.moves.castling import castling_with, write_rights
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.moves.spelling import move_of
from anymove.rules.perft import perft
from anymove.rules.referee.endings import claimable_draw
from anymove.rules.san import check_mark, san_of
from anymove.rules.state.packed import pack_state, unpack_state
from anymove.rules.state.state import State, after_passing, identity, man_at
from anymove.rules.state.steps import Step, narrowed, targets_of
from anymove.rules.state.tallies import counters, pocket, promoted, write_tallies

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
        right = self._state.en_passant
        return right.square if right else None

    @property
    def halfmove_clock(self) -> int:
        """The plies since the last capture or pawn move."""
        return self._state.halfmove_clock

    @property
    def fullmove_number(self) -> int:
        """The number of the move, which rises after Black's."""
        return self._state.ply // 2 + 1

    @property
    def ply(self) -> int:
        """The number of moves by either side since White's first, as the move number tells it."""
        return self._state.ply

    @property
    def chess960(self) -> bool:
        """Whether castling is that of Chess960, spelt as king takes rook."""
        return self._state.chess960

    def piece_at(self, square: int | str) -> Piece | None:
        """The piece on a square, given by its number or its name, or None if it is empty."""
        if type(square) is not int or not 0 <= square < 64:
            square = _square(square)
        state = self._state  # `man_at`, written out: a function-form generator asks all the time.
        if state.us >> square & 1:
            return state.ours[(state.us & BELOW[square]).bit_count()].piece
        if state.them >> square & 1:
            return state.theirs[(state.them & BELOW[square]).bit_count()].piece
        return None

    def men(self, color: Color | None = None) -> dict[int, Piece]:
        """The piece on each occupied square, of one side or of both."""
        state = self._state
        men = state.ours + state.theirs if color is None else self._side(color)
        return {man.square: man.piece for man in men}

    def royal_squares(self, color: Color) -> tuple[int, ...]:
        """The squares of a side's men that may not be left in check."""
        state = self._state
        if king := state.king if as_color(color) == state.turn else state.their_king:
            return (king.square,)
        return tuple([man.square for man in self._side(color) if man.is_royal])

    def pocket(self, color: Color) -> str:
        """The lower-case letter of each piece that a side may drop, strongest first."""
        return pocket(self._state, as_color(color))

    def counters(self) -> dict[str, tuple[int, int]]:
        """White's and Black's number for each counter of the conditions."""
        return counters(self._state)

    def promoted(self) -> frozenset[int]:
        """The squares of the men that once were pawns, under rules that mark them."""
        return promoted(self._state)

    def attackers(self, square: int | str, color: Color) -> tuple[int, ...]:
        """The squares of a side's men that could capture an enemy on a square, pinned or not."""
        color = as_color(color)
        return tuple(man.square for man in attackers(self._state, _square(square), color))

    def reach(self, square: int | str) -> tuple[int, ...]:
        """Where the man on a square could go if it were its turn, checks and castling aside."""
        state = self._state
        if not (man := man_at(state, _square(square))):
            return ()
        return tuple(squares_of(reach(state if man.bit & state.us else after_passing(state), man)))

    def setup(self, *, shredder: bool = False) -> Setup:
        """The position as plain values. With `shredder`, castling rights are file letters."""
        state = self._state
        extras = write_tallies(state) if state.army.tallies.shifts or state.tallies else {}
        if right := state.en_passant:
            victim = right.victim.bit_length() - 1
            if (victim - right.square) % len(FILE_NAMES):
                extras["en_passant_victim"] = victim
        return Setup(
            self.men(),
            self.turn,
            write_rights(state, shredder),
            self.en_passant,
            state.halfmove_clock,
            self.fullmove_number,
            state.chess960,
            **extras,
        )

    def fen(self, *, shredder: bool = False) -> str:
        """The FEN, which is X-FEN in Chess960, or with `shredder` the Shredder FEN."""
        return write_fen(self.setup(shredder=shredder))

    def legal_moves(self) -> Sequence[Move]:
        """The legal moves in canonical order, built only as they are asked for."""
        return self._legal()

    def captures(self) -> Sequence[Move]:
        """Those of the legal moves that take a man, en passant included."""
        state, targets = self._state, self._legal().targets
        them = state.them
        taking = narrowed(targets, [bitboard & them for bitboard in targets])
        for index, man in enumerate(state.ours if state.en_passant else ()):
            taking[index] |= targets[index] & en_passant_target(state, man)
        return self._some(taking)

    def checks(self) -> Sequence[Move]:
        """Those of the legal moves that give check."""
        state, targets = self._state, self._legal().targets
        return self._some(targets_of(state, len(targets), checking_steps(state, targets)))

    def waiting_moves(self) -> list[Move]:
        """What the other side could play if the turn were its own, short of taking the king."""
        royal = self.royal_squares(self.turn)
        passed = Position(self._rules, after_passing(self._state))
        return [move for move in passed.legal_moves() if move.destination not in royal]

    def play(self, move: Move | str) -> Position:
        """The position after a `Move`, or a move in UCI or SAN. Raises `MoveError`."""
        rules = self._rules
        return Position(rules, rules._referee.advance(self._state, *self._step(move)))

    def pass_turn(self) -> Position:
        """The position after a null move. Raises `MoveError` if the side to move is in check."""
        if self.checkers():
            raise MoveError(f"{self.turn} is in check and cannot pass in {self.fen()}")
        clock = self.halfmove_clock + 1
        return Position(self._rules, after_passing(self._state, halfmove_clock=clock))

    def parse_move(self, text: str) -> Move:
        """The legal move that UCI or SAN text means. Raises `MoveError`."""
        return self._legal().spell(self._step(text))

    def san(self, move: Move | str) -> str:
        """A legal move in standard algebraic notation."""
        step = self._step(move)
        san = san_of(self._state, self._legal().targets, step)
        return san + check_mark(self._rules._referee.advance(self._state, *step))

    def uci(self, move: Move | str) -> str:
        """A legal move as a GUI wants it: orthodox castling is e1h1 only under Chess960 rules."""
        step = self._step(move)
        return str(move_of(self._state, self._legal().targets, step, self._rules.chess960))

    def is_capture(self, move: Move | str) -> bool:
        """Whether a legal move takes a man, en passant included."""
        state = self._state
        takes = BIT[self._step(move)[1]] & state.them
        return bool(takes or (state.en_passant and self.is_en_passant(move)))

    def is_en_passant(self, move: Move | str) -> bool:
        """Whether a legal move takes a pawn in passing."""
        index, destination, _ = self._step(move)
        men = self._state.ours[index : index + 1]  # None for a drop.
        return any(en_passant_target(self._state, man) == BIT[destination] for man in men)

    def is_castling(self, move: Move | str) -> bool:
        """Whether a legal move is castling."""
        return bool(BIT[self._step(move)[1]] & self._state.us)

    def shifts(self, move: Move | str) -> dict[int, int]:
        """Where each man that a legal move shifts goes to. Castling shifts two, a drop none."""
        index, destination, _ = self._step(move)
        if index >= len(self._state.ours):
            return {}
        origin = self._state.ours[index].square
        if not self.is_castling(move):
            return {origin: destination}
        castling = castling_with(origin, destination)
        return {origin: castling.king_to, castling.rook: castling.rook_to}

    def checkers(self) -> tuple[int, ...]:
        """The squares of the men that give check."""
        return tuple([man.square for man in self._rules._referee.checkers(self._state)])

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None. Moves stay playable after a draw."""
        return self._rules._referee.judge(self._state, self._legal().targets)

    def claim(self) -> str | None:
        """The draw that may be claimed now: "fifty-moves", "threefold-repetition" or None."""
        claim = claimable_draw(self._state)
        return claim if claim and not self.outcome() else None

    def perft(self, depth: int, *, poll: Callable[[], None] | None = None) -> int:
        """The number of legal move sequences of `depth` plies. `poll` may raise to end it."""
        return perft(self._state, whole_number(depth, "the depth", 0, MAX_DEPTH), poll)

    def _legal(self) -> Moves:
        moves = self._moves
        if moves is None:
            moves = self._moves = Moves(self._state)
        return moves

    def _some(self, targets: list[int]) -> Moves:
        moves = Moves(self._state, targets)
        moves.spelling = self._legal().spelling
        return moves

    def _step(self, move: Move | str) -> Step:
        moves = self._legal()
        if isinstance(move, str):
            return self._read(move.strip())
        if not isinstance(move, Move):
            raise MoveError(f"a move is a Move or text, not {show(move)}")
        if step := moves.find(move):
            return step
        raise self._illegal(spell_safely(move))

    def _read(self, text: str) -> Step:
        moves = self._legal()
        found = moves.meanings(text)
        if not found:
            raise self._illegal(text)
        if len(found) > 1:
            sans = dict.fromkeys(san_of(self._state, moves.targets, step) for step in found)
            raise MoveError(
                f"ambiguous move {quote(text)} in {self.fen()}: write {' or '.join(sans)}"
            )
        return found[0]

    def _illegal(self, text: str) -> MoveError:
        ended = getattr(self._legal().targets, "outcome", None)
        reason = f": the game has ended by {ended.termination}" if ended else ""
        return MoveError(f"illegal move {quote(text)} in {self.fen()}{reason}")

    def _side(self, color: Color) -> list[Man]:
        state = self._state
        return state.ours if as_color(color) == state.turn else state.theirs

    def _identity(self) -> tuple[object, ...]:
        state = self._state
        clocks = state.halfmove_clock, state.ply
        return self._rules._identity, identity(state), state.chess960, clocks

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        state = self._state
        past = {"seen": state.seen, "their_seen": state.their_seen}
        return _unpickle, (self._rules, pack_state(state), past)

    def __repr__(self) -> str:
        return f"<Position {self.fen()}>"

    def _repr_svg_(self) -> str:
        from anymove.notation.svg import svg

        return svg(self.men(), self.royal_squares(self.turn) if self.checkers() else ())

    def __str__(self) -> str:
        return diagram(self.men())


def _unpickle(rules: Rules, packed: bytes, past: dict[str, tuple[int, ...]]) -> Position:
    return Position(rules, unpack_state(rules._army, packed, **past))


def _square(given: object) -> int:
    if isinstance(given, str):
        return parse_square(given)
    if (square := as_int(given)) is None or square not in SQUARES:
        raise PositionError(f"the square {show(given)} is off the board")
    return square
