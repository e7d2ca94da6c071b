"""The legal moves of a position as a lazy sequence: a move is built only when it is asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from anymove.board.errors import MoveError, OptionError, quote, show
from anymove.board.limits import MAX_LEGS, as_int
from anymove.board.move import NULL_MOVE, Move, parse_uci
from anymove.board.shape.bitboard import BELOW, BIT
from anymove.board.shape.square import ALL_SQUARES, SQUARES_BY_NAME, is_square
from anymove.notation.dialects import UCCI, USI
from anymove.notation.san import parse_castling_side, parse_drop, parse_legs, parse_san
from anymove.rules.moves.spelling import move_of
from anymove.rules.san import (
    castling_steps,
    letters_for,
    loose_steps,
    matching_steps,
    promoting_steps,
    renamed_steps,
    respelt_steps,
    wxf_steps,
)
from anymove.rules.state.legs import MOVED_WALL, NEW_WALL, split_legs, with_leg
from anymove.rules.state.state import State
from anymove.rules.state.steps import (
    Step,
    Targets,
    choices_of,
    count_moves,
    dropped,
    in_order,
    narrowed,
    nth_step,
    steps,
)

# What a man has become by an effect, as problemists write it: Nf3(=bN).
_NOTE = re.compile(r"\(=[wb]\+?[A-Z]\)")


class Moves(Sequence[Move]):
    """Legal moves in canonical order: by origin, destination, promotion and legs; then drops.

    Castling counts at its rook. `only` and `without` pick from them without building any move.

    >>> from anymove import load_rules
    >>> moves = load_rules().position().legal_moves()
    >>> moves.without(moves.only(origins=range(8, 16)))
    <Moves b1a3 b1c3 g1f3 g1h3>
    """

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

    def only(
        self,
        *,
        origins: Iterable[int | str] | None = None,
        destinations: Iterable[int | str] | None = None,
        drops: Iterable[str] | None = None,
    ) -> Moves:
        """Those that end on `destinations`, and that start on `origins` or drop one of `drops`.

        Squares are numbers or names, and `drops` is letters, such as "pn".
        """
        state, targets = self.state, self.targets
        if destinations is not None:
            ends = _bitboard("destinations", destinations)
            targets = [bitboard & ends for bitboard in targets]
        if origins is not None or drops is not None:
            starts = 0 if origins is None else _bitboard("origins", origins)
            letters = () if drops is None else _letters(drops)
            wanted = [man.bit & starts for man in state.ours]
            wanted += [p.letter in letters for p in state.army.tallies.pocketed[state.turn]]
            targets = [each if is_in else 0 for each, is_in in zip(targets, wanted, strict=False)]
        return self.some(narrowed(self.targets, targets))

    def without(self, others: Iterable[Move]) -> Moves:
        """All but `others`."""
        state = self.state
        if isinstance(others, Moves) and others.state is state and not _choices(others.targets):
            barred = [*others.targets, *[0] * (len(self.targets) - len(others.targets))]
            pairs = zip(self.targets, barred, strict=False)
            if not _choices(self.targets):
                return self.some(Targets([bitboard & ~other for bitboard, other in pairs]))
        kept = narrowed(self.targets, self.targets)
        kept.bar(state, filter(None, map(self.find, others)))
        return self.some(kept)

    # The rest is for the engine.

    def some(self, targets: Targets) -> Moves:
        moves = Moves(self.state, targets)
        moves.spelling = self.spelling
        return moves

    def spell(self, step: Step) -> Move:
        return move_of(self.state, self.spelling, step, self.state.chess960)

    def find(self, move: Move) -> Step | None:
        """The step that a move means, with castling in either spelling; None if it is illegal."""
        if not (ends := self._find_ends(move)):
            return None
        (index, destination), promotion, targets = ends, move.promotion, self.targets
        if move.legs:
            is_sound = all(isinstance(leg, Move) and is_square(leg[1]) for leg in move.legs)
            return self._with_legs((*ends, promotion), move.legs) if is_sound else None
        is_legal = promotion in choices_of(self.state, targets, index, destination)
        return (index, destination, promotion) if is_legal else None

    def _find_ends(self, move: Move) -> tuple[int, int] | None:
        """The index and the destination of a move's first leg."""
        origin, destination, _ = move
        state, targets = self.state, self.targets
        if type(origin) is not int or type(destination) is not int or (origin | destination) >> 8:
            if not (is_square(origin) and is_square(destination)):
                return None
            origin, destination = int(origin), int(destination)
        if move.drop is not None:
            for index in range(len(state.ours), len(targets)) if origin == destination else ():
                if dropped(state, index).letter == move.drop and targets[index] & BIT[origin]:
                    return index, origin
            return None
        if not state.us & BIT[origin]:
            return None
        index = (state.us & BELOW[origin]).bit_count()
        if targets[index] & BIT[destination]:
            return index, destination
        plans = state.army.castlings[origin, targets[index] & state.castling & ~BIT[origin]]
        return next(((index, p.rook) for p in plans if p.king_to == destination != origin), None)

    def meanings(self, text: str) -> list[Step]:
        """The legal moves that UCI or SAN text could mean. Raises `MoveError` for other text."""
        state, targets, board = self.state, self.targets, self.state.army.board
        if (move := parse_uci(text)) and (step := self.find(move)):
            return [step]
        if state.army.variant.dialects and (meant := self._in_dialect(text)) is not None:
            return meant
        first, _, rest = text.partition(",")
        if legs := parse_legs(rest):
            whole = (self._with_legs(step, legs) for step in self.first_legs().meanings(first))
            if found := [step for step in whole if step]:
                return found
        if state.army.referee.calls.write_san and (found := respelt_steps(state, targets, text)):
            return found
        if note := _NOTE.search(text):  # It says nothing that the rules do not.
            return self.meanings(text[: note.start()] + text[note.end() :])
        if castling := parse_castling_side(text):
            return castling_steps(state, targets, castling)
        if san := parse_san(text, board):
            return (
                promoting_steps(state, targets, san, text)
                or matching_steps(state, targets, san)
                or loose_steps(state, targets, san, text)
                or renamed_steps(state, targets, san)
            )
        if dropping := parse_drop(text, board):
            drops = [dropping._replace(drop=each) for each in letters_for(state, dropping.drop)]
            own, *renamed = map(self.find, drops)
            return [own] if own else [step for step in renamed if step]
        if text == NULL_MOVE and (passes := self._passes()):
            return passes
        if legs:
            return []
        if move and BIT[move.origin] & board.mask and BIT[move.destination] & board.mask:
            return []
        notations = ", ".join(["uci", *state.army.variant.dialects]).upper()
        raise MoveError(f"{quote(text)} is not a move in {notations} or SAN")

    def _in_dialect(self, text: str) -> list[Step] | None:
        """Only what no other dialect writes with another meaning. None for all else."""
        board, dialects = self.state.army.board, self.state.army.variant.dialects
        if USI.name in dialects and re.search(USI.form, text):
            move = parse_uci(USI.read_move(board, text))
        elif UCCI.name in dialects and re.fullmatch("[A-P][0-9]-?[A-P][0-9]", text):  # ICCS
            move = parse_uci(UCCI.read_move(board, text.replace("-", "").lower()))
        else:
            return wxf_steps(self.state, self.targets, text) if UCCI.name in dialects else None
        return [step] if move and (step := self.find(move)) else []

    def _passes(self) -> list[Step]:
        own = self.some(narrowed(self.targets, [each & self.state.us for each in self.targets]))
        passes = (move for move in own if move == Move(move.origin, move.origin))
        return [*filter(None, map(self.find, passes))][:1]

    def first_legs(self) -> Moves:
        """The first legs of these moves, as if each were whole."""
        firsts = Targets(self.targets)
        firsts.choices = {
            # The many places of a wall are left out unseen.
            ends: in_order(split_legs(c)[0] for c in getattr(each, "heads", each))
            for ends, each in getattr(self.targets, "choices", {}).items()
        }
        return self.some(firsts)

    def bad_leg(self, text: str) -> str:
        """What is wrong with the legs of a move that is not legal, if its first leg is."""
        first, *rest = text.split(",", MAX_LEGS)
        legs = parse_legs(",".join(rest)) or []
        firsts = self.first_legs().meanings(first)
        for index, to, letter in firsts if len(firsts) == 1 else ():
            ways = [
                self.spell((index, to, c)) for c in choices_of(self.state, self.targets, index, to)
            ]
            ways = [way for way in ways if way.promotion == letter]
            for number, (origin, square, letter) in enumerate(legs):
                ways = [
                    way
                    for way in ways
                    for leg in way.legs[number : number + 1]
                    if leg == (leg.origin if origin is None else origin, square, letter)
                ]
                if not ways:
                    return f"leg {number + 2}, {quote(rest[number])}, is not legal there"
            if ways and all(len(way.legs) > len(legs) for way in ways):
                return f"it needs another leg, as in {ways[0]}"
        return ""

    def _with_legs(self, step: Step, legs: Sequence[Any]) -> Step | None:
        """The legal step that has these further legs. The last may be a wall."""
        index, to, choice = step
        for _, square, letter in legs:
            choice = with_leg(choice, square, letter)
        known = choices_of(self.state, self.targets, index, to)
        for each in choice, f"{choice}{NEW_WALL}", f"{choice}{MOVED_WALL}":
            if each in known:
                origins = zip(legs, self.spell((index, to, each)).legs, strict=False)
                is_joined = all(given[0] in (None, leg.origin) for given, leg in origins)
                return (index, to, each) if is_joined else None
        return None


def _choices(targets: list[int]) -> object:
    return type(targets) is Targets and targets.choices


def _bitboard(what: str, squares: object) -> int:
    if isinstance(squares, str) or not isinstance(squares, Iterable):
        raise OptionError(f'{what} must be some squares, such as ["e2"], not {show(squares)}')
    bitboard = 0
    for given in squares:
        square = SQUARES_BY_NAME.get(given) if isinstance(given, str) else as_int(given)
        if square is None or square not in ALL_SQUARES:
            raise OptionError(f"{what} has {show(given)}, which is no square")
        bitboard |= BIT[square]
    return bitboard


def _letters(drops: object) -> set[str]:
    letters = [*drops] if isinstance(drops, Iterable) else [drops]
    if not all(isinstance(letter, str) and len(letter.lstrip("+")) < 2 for letter in letters):
        raise OptionError(f'drops must be letters, such as "pn", not {show(drops)}')
    return {str(letter).lower() for letter in letters}
