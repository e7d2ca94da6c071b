"""A position under a set of rules: the type that programs and plugins hold."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from anymove.board.decor import Decor
from anymove.board.errors import MoveError, OptionError, quote, show, suggest
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.move import Move, spell_safely
from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, Color, Piece, as_color
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import BELOW, BIT
from anymove.board.shape.board import Board
from anymove.notation.fen import write_fen
from anymove.notation.pictures.diagram import diagram
from anymove.pieces.man import Man
from anymove.pieces.roles import Roles
from anymove.rules.checks import checking_steps
from anymove.rules.move_list import Moves
from anymove.rules.moves.attacks import attackers, reach
from anymove.rules.moves.captures import captures_of, legs_of, victims_of
from anymove.rules.moves.castling import castling_pair
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.moves.spelling import move_of
from anymove.rules.perft import perft
from anymove.rules.referee.endings import claimable_draw, perpetual_checkers, repetitions
from anymove.rules.referee.royals import royal_squares
from anymove.rules.san import san_of
from anymove.rules.state.packed import pack_state, unpack_state
from anymove.rules.state.state import State, after_passing, identity, man_at, walls_of
from anymove.rules.state.steps import Step, targets_of
from anymove.rules.state.tallies import clocks, counters, marked, pocket, promoted
from anymove.rules.validation import setup_of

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

    def __init__(self, rules: Rules, state: State, moves: Moves | list[int] | None = None) -> None:
        """`moves` are the legal ones, or their targets, if they are known."""
        self._rules = rules
        self._state = state
        self._moves = moves

    @property
    def rules(self) -> Rules:
        """The rules that this position is played under."""
        return self._rules

    @property
    def board(self) -> Board:
        """The board that it is played on."""
        return self._rules.board

    @property
    def turn(self) -> Color:
        """The side to move."""
        return COLORS[self._state.turn]

    @property
    def en_passant(self) -> int | None:
        """The square that a double step just skipped, while a pawn may capture there."""
        right = self._state.en_passant
        return self.board.labels[right.square] if right else None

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
        """The number of turns by either side since White's first, as the move number tells it."""
        return self._state.ply

    @property
    def chess960(self) -> bool:
        """Whether castling is that of Chess960, spelt as king takes rook."""
        return self._state.chess960

    def piece_at(self, square: int | str) -> Piece | None:
        """The piece on a square, given by its number or its name, or None if it is empty."""
        state = self._state  # `man_at`, written out: a plugin asks all the time.
        if type(square) is not int or square not in state.army.board.existing:
            square = state.army.board.number_of(square)
        if state.us & BIT[square]:
            return state.ours[(state.us & BELOW[square]).bit_count()].piece
        if state.them & BIT[square]:
            return state.theirs[(state.them & BELOW[square]).bit_count()].piece
        return None

    def men(self, color: Color | None = None) -> dict[int, Piece]:
        """The piece on each occupied square, of one side or of both."""
        state = self._state
        men = state.ours + state.theirs if color is None else self._side(color)
        return {man.label: man.piece for man in men}

    def squares(self, color: Color, letters: str) -> tuple[int, ...]:
        """Where a side has its men of some kinds, such as "nb"."""
        army, placement = self._state.army, self._state.placement
        return army.board.labelled(army.squares_with(placement, letters, as_color(color)))

    def count_men(self, color: Color | None = None) -> int:
        """How many men are on the board, of one side or of both."""
        state = self._state
        return len(state.ours) + len(state.theirs) if color is None else len(self._side(color))

    def royal_squares(self, color: Color) -> tuple[int, ...]:
        """The squares of a side's men that may not be left in check."""
        return self.board.labelled(royal_squares(self._state, as_color(color)))

    def pocket(self, color: Color) -> str:
        """The lower-case letter of each piece that a side may drop, strongest first."""
        return pocket(self._state, as_color(color))

    def counters(self) -> dict[str, tuple[int, int]]:
        """White's and Black's number for each counter of the conditions."""
        return counters(self._state)

    def walls(self) -> tuple[int, ...]:
        """The squares of the walls, under rules in which they come and go."""
        return self.board.labelled(walls_of(self._state))

    def promoted(self) -> frozenset[int]:
        """The squares of the men that once were pawns, under rules that mark them."""
        return promoted(self._state)

    def clocks(self) -> dict[str, int]:
        """The number on each clock of the conditions."""
        return clocks(self._state)

    def marked(self, name: str) -> frozenset[int]:
        """The squares in a condition's set of marks. "castling" has the rooks that may castle."""
        if name == "castling":
            return frozenset(self.board.labelled(self._state.castling))
        if name not in (known := self._state.army.roles.marks):
            raise OptionError(f"no marks {quote(name)}; {suggest(name, ['castling', *known])}")
        return marked(self._state, name)

    def attackers(self, square: int | str, color: Color) -> tuple[int, ...]:
        """The squares of a side's men that could capture an enemy on a square, pinned or not."""
        color = as_color(color)
        return tuple(
            man.label for man in attackers(self._state, self.board.number_of(square), color)
        )

    def reach(self, square: int | str) -> tuple[int, ...]:
        """Where the man on a square could go if it were its turn, checks and castling aside."""
        state = self._state
        if not (man := man_at(state, self.board.number_of(square))):
            return ()
        return self.board.labelled(
            reach(state if man.bit & state.us else after_passing(state), man)
        )

    def setup(self, *, shredder: bool = False) -> Setup:
        """The position as plain values. With `shredder`, castling rights are file letters."""
        setup = setup_of(self._state, shredder)
        for write in self._rules._referee.calls.write_setup:
            setup = write(self._state, setup)
        return setup

    def fen(self, *, shredder: bool = False) -> str:
        """The FEN, which is X-FEN in Chess960, or with `shredder` the Shredder FEN."""
        return write_fen(self.setup(shredder=shredder))

    def legal_moves(self) -> Moves:
        """The legal moves in canonical order, built only as they are asked for."""
        return self._legal()

    def captures(self) -> Moves:
        """Those of the legal moves that take a man, en passant included."""
        legal = self._legal()
        return legal.some(captures_of(self._state, legal.targets))

    def checks(self) -> Moves:
        """Those of the legal moves that give check."""
        state, targets = self._state, self._legal().targets
        return self._legal().some(targets_of(state, len(targets), checking_steps(state, targets)))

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
        passed = after_passing(self._state)
        passed.halfmove_clock += 1
        return Position(self._rules, passed)

    def parse_move(self, text: str) -> Move:
        """The legal move that UCI or SAN text means. Raises `MoveError`."""
        return self._legal().spell(self._step(text))

    def san(self, move: Move | str) -> str:
        """A legal move in standard algebraic notation."""
        return san_of(self._state, self._legal().targets, self._step(move))

    def uci(self, move: Move | str) -> str:
        """A legal move as a GUI wants it: orthodox castling is e1h1 only under Chess960 rules."""
        step = self._step(move)
        return str(move_of(self._state, self._legal().targets, step, self._rules.chess960))

    def is_capture(self, move: Move | str) -> bool:
        """Whether a legal move takes a man, en passant included."""
        return self.captured(move) is not None

    def captured(self, move: Move | str) -> Piece | None:
        """The first piece that a legal move takes, en passant included, apart from its effects."""
        return next(iter(self.victims(move).values()), None)

    def victims(self, move: Move | str) -> dict[int, Piece]:
        """All the men that a legal move takes, by their squares, apart from its effects."""
        return {man.label: man.piece for man in victims_of(self._state, self._step(move))}

    def is_en_passant(self, move: Move | str) -> bool:
        """Whether a legal move takes a pawn in passing."""
        index, destination, _ = self._step(move)
        men = self._state.ours[index : index + 1]  # None for a drop.
        return any(en_passant_target(self._state, man) == BIT[destination] for man in men)

    def is_castling(self, move: Move | str) -> bool:
        """Whether a legal move is castling."""
        return castling_pair(self._state, self._step(move)) is not None

    def shifts(self, move: Move | str) -> dict[int, int]:
        """Where each man that a legal move shifts goes to. Castling shifts two, a drop none."""
        state, step, labels = self._state, self._step(move), self.board.labels
        if not (pair := castling_pair(state, step)):
            last = [*legs_of(state, step)][-1][1]
            return {man.label: labels[last[1]] for man in state.ours[step[0] : step[0] + 1]}
        plan = state.army.castlings.plan(*pair)
        return {labels[pair[0]]: labels[plan.king_to], labels[plan.rook]: labels[plan.rook_to]}

    def checkers(self) -> tuple[int, ...]:
        """The squares of the men that give check."""
        return tuple([man.label for man in self._rules._referee.checkers(self._state)])

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None. Moves stay playable after a draw."""
        return self._rules._referee.judge(self._state, self._legal().targets)

    def claim(self) -> str | None:
        """The draw that may be claimed now: "fifty-moves", "move-rule", "threefold-repetition"."""
        claim = claimable_draw(self._state)
        return claim if claim and not self.outcome() else None

    def repetitions(self) -> int:
        """How often this position has stood in the game, this time included."""
        return repetitions(self._state)

    def perpetual_checker(self) -> Color | None:
        """The one side that has checked with every move since this position first stood."""
        checkers = perpetual_checkers(self._state)
        return checkers[0] if len(checkers) == 1 else None

    def is_possible(self) -> bool:
        """False if a condition knows that no game comes to this position."""
        return all(possible(self._state) for possible in self._rules._referee.calls.possible)

    def decor(self) -> Decor:
        """What a board should show besides the men."""
        decors = [decor(self._state) for decor in self._rules._referee.calls.decor]
        decors.insert(0, _decor_of(self._state.army.roles))
        royal = [at for color in COLORS for at in self.royal_squares(color)]
        return Decor(
            {label: each for decor in decors for label, each in decor.squares.items()},
            tuple(line for decor in decors for line in decor.lines),
            tuple(at for at in royal if all(d.royal is None or at in d.royal for d in decors)),
            tuple(at for decor in decors for at in decor.decisive),
            next((tuple(decor.scores) for decor in decors if decor.scores), ()),
        )

    def perft(self, depth: int, *, poll: Callable[[], None] | None = None) -> int:
        """The number of legal move sequences of `depth` plies. `poll` may raise to end it."""
        return perft(self._state, whole_number(depth, "the depth", 0, MAX_DEPTH), poll)

    def _legal(self) -> Moves:
        moves = self._moves
        if type(moves) is not Moves:
            moves = self._moves = Moves(self._state, moves)  # type: ignore[arg-type]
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
        if len(found) == 1:
            return found[0]
        if not found or moves.bad_leg(text):
            raise self._illegal(text)
        sans = dict.fromkeys(san_of(self._state, moves.targets, step) for step in found)
        raise MoveError(f"ambiguous move {quote(text)} in {self.fen()}: write {' or '.join(sans)}")

    def _illegal(self, text: str) -> MoveError:
        ended = getattr(self._legal().targets, "outcome", None)
        reason = f"the game has ended by {ended.termination}" if ended else ""
        with suppress(MoveError):
            reason = reason or self._legal().bad_leg(text)
        return MoveError(f"illegal move {quote(text)} in {self.fen()}{reason and f': {reason}'}")

    def _side(self, color: Color) -> list[Man]:
        state = self._state
        return state.ours if as_color(color) == state.turn else state.theirs

    def _identity(self) -> tuple[object, ...]:
        state = self._state
        if self._rules._referee.calls.write_setup:  # Such a FEN may leave something out.
            return self._rules._identity, self.fen(), state.chess960
        clocks = state.halfmove_clock, state.ply, state.placement
        return self._rules._identity, identity(state), state.chess960, clocks

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        state = self._state
        return _unpickle, (self._rules, pack_state(state), (state.seen, state.their_seen))

    def __repr__(self) -> str:
        return f"<Position {self.fen()}>"

    def _repr_svg_(self) -> str:
        from anymove.notation.pictures.svg import svg

        checked = self.royal_squares(self.turn) if self.checkers() else ()
        return svg(self.men(), self.board, checked, self.walls())

    def __str__(self) -> str:
        return diagram({**self.men(), **dict.fromkeys(self.walls(), "*")}, self.board)


def _decor_of(roles: Roles) -> Decor:
    """A palace confines a king, and in a promotion zone even a move out of it promotes."""
    zones = {"palace": 0, "promotion zone": 0}
    for (color, letter), zone in roles.stands.items():
        zones["palace"] |= zone if letter == roles.royal[color] else 0
    for each in roles.promoting.values():
        zones["promotion zone"] |= each.zone if each.leaving else 0
    shown = {label: zone for label, zone in zones.items() if 0 < zone < roles.board.mask}
    return Decor({label: roles.board.labelled(zone) for label, zone in shown.items()})


def _unpickle(rules: Rules, packed: bytes, past: tuple[tuple[int, ...], ...]) -> Position:
    state = unpack_state(rules._army, packed)
    state.seen, state.their_seen = past
    return Position(rules, state)
