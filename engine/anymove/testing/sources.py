"""Where a check looks: the sweep, and then drawn positions or a book."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count as counting
from itertools import cycle

from anymove.board.bitboard import BIT, FULL
from anymove.board.errors import OptionError, PositionError
from anymove.board.move import Move
from anymove.board.piece import ROOK
from anymove.board.rng import Rng, derive_seed
from anymove.host.position_generators import Draw, load_generator
from anymove.host.selection import catalog_of, select_rules
from anymove.rules.internals import army_of, state_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state import man_at
from anymove.testing import sweep
from anymove.testing.case import Case, Stop, case_of
from anymove.testing.rights import corner_case

DEFAULT_COUNT = 3700

_LINE_LENGTHS = (0, 0, 0, 1, 2, 2, 3)
_TRIES = 100

Source = Callable[[Rng], Case]


def stops(
    rules: Rules, count: int, seed: int, book: Sequence[Position] | None, chess960: bool
) -> Iterator[Stop]:
    """`count` cases that are valid under `rules`, some in Chess960 if that is allowed."""
    army = army_of(rules)
    layouts = sweep.layouts(army)
    Rng(seed).shuffle(layouts)
    swept = min(2 * count // 3, max(len(layouts), count // 4))
    sweeping = cycle(layouts)
    drawing = cycle([_book_source(book, seed)] if book else _drawn_sources(rules, chess960))
    for index in range(count):
        rng = Rng(derive_seed(seed, index))
        stop = None
        if index < swept:
            layout = next(sweeping)
            stop = _first_valid(rules, partial(sweep.build, army, layout), rng, layout.man.bit)
        while stop is None:
            stop = _first_valid(rules, next(drawing), rng, FULL)
        yield stop


def _first_valid(rules: Rules, source: Source, rng: Rng, origins: int) -> Stop | None:
    for _ in range(_TRIES):
        case = source(rng)
        if line := case.positions(rules):
            return Stop(case_of(line[0], case.moves), line[-1], origins)
    return None


def _book_source(book: Sequence[Position], seed: int) -> Source:
    """Each entry once, in a scattered order; from then on with some moves after it."""
    stride = 2**61 - 1  # A prime, so that it meets every entry.
    turns = counting()

    def source(rng: Rng) -> Case:
        turn = next(turns)
        position = book[(seed + turn * stride) % len(book)]
        return case_of(position) if turn < len(book) else _with_moves(position, rng)

    return source


def _drawn_sources(rules: Rules, chess960: bool) -> list[Source]:
    # Tricky positions are built for chess, but those that other rules accept are hard for them too.
    chess = partial(select_rules, catalog_of(rules))
    tricky = load_generator(chess(chess960=rules.chess960), "tricky")
    draws = [tricky] * 5 + [load_generator(rules, "scatter")]
    # A variant may have too few men to choose from, and a swap may spoil the start position.
    for name, options in ("scatter", {"men": "3-20"}), ("playout", {}):
        with suppress(OptionError, PositionError):
            draws.append(load_generator(rules, name, options))
    if chess960:
        draws.append(load_generator(chess(chess960=True), "tricky", {"motif": "castling"}))
        with suppress(OptionError, PositionError):
            draws.append(partial(_opening, load_generator(rules, "chess960", {"double": True})))
    sources: list[Source] = [partial(_drawn_case, rules, draw) for draw in draws]
    if rules.variant.royal and ROOK in rules.variant.pieces:
        sources += [partial(corner_case, rules)] * 2
    return sources


def _drawn_case(rules: Rules, draw: Draw, rng: Rng) -> Case:
    case = case_of(draw(rng))
    line = case.positions(rules)
    return _with_moves(line[0], rng) if line else case


def _opening(draw: Draw, rng: Rng) -> Position:
    position = draw(rng)
    for _ in range(rng.below(40)):
        if moves := position.legal_moves():
            position = position.play(rng.choice(moves))
    return position


def _with_moves(start: Position, rng: Rng) -> Case:
    """A few moves that create or end a right, since a stale right shows only some plies on."""
    position = start
    played: list[Move] = []
    for ply in range(rng.choice(_LINE_LENGTHS)):
        if not (moves := list(position.legal_moves())):
            break
        if ply == 0:
            moves = [move for move in moves if _touches_rights(position, move)] or moves
        elif ply == 2 and (back := Move(played[0].destination, played[0].origin)) in moves:
            moves = [back]
        played.append(rng.choice(moves))
        position = position.play(played[-1])
    return case_of(start, tuple(map(str, played)))


def _touches_rights(position: Position, move: Move) -> bool:
    state = state_of(position)
    man = man_at(state, move.origin)
    if man is state.king and state.castling & state.us:
        return True
    if man and man.is_pawn and abs(move.destination - move.origin) == 16:
        return position.play(move).en_passant is not None
    return bool(state.castling & (BIT[move.origin] | BIT[move.destination]))
