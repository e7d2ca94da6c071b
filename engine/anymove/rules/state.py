"""The working form of a position. `Position` is its public, read-only face."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

from anymove.board.bitboard import BELOW, BIT

if TYPE_CHECKING:
    from anymove.rules.laws import Laws
    from anymove.rules.man import Man

_BY_SQUARE = attrgetter("square")


class State:
    """A position from the mover's side. It is filled in once, and then never changes."""

    __slots__ = (
        "captors",
        "castling",
        "chess960",
        "en_passant",
        "halfmove_clock",
        "king",
        "laws",
        "ours",
        "placement",
        "ply",
        "seen",
        "their_king",
        "their_seen",
        "theirs",
        "them",
        "turn",
        "us",
    )

    laws: Laws
    turn: int
    # The men in order of square, so a man's index is the number of bits below it in `us`.
    ours: list[Man]
    theirs: list[Man]
    us: int
    them: int
    king: Man | None
    their_king: Man | None
    # The keys of all the men: an exact stand-in for the board.
    placement: int
    # The rooks that may still castle, of both colours.
    castling: int
    chess960: bool
    # Set only while a capture there is legal; `captors` are the pawns that may make it.
    en_passant: int | None
    captors: int
    halfmove_clock: int
    ply: int
    # The repetition keys since the last irreversible move in which we, and they, were to move.
    seen: tuple[int, ...]
    their_seen: tuple[int, ...]


def assemble(laws: Laws, men: Iterable[Man], turn: int) -> State:
    """A state with these men, and no rights or past."""
    state = State()
    sides: tuple[list[Man], list[Man]] = [], []
    bitboards = [0, 0]
    kings: list[Man | None] = [None, None]
    placement = 0
    for man in sorted(men, key=_BY_SQUARE):
        color, letter = man.piece
        sides[color].append(man)
        bitboards[color] |= man.bit
        placement |= man.key
        if letter == laws.royal:
            kings[color] = man
    state.laws = laws
    state.turn = state.ply = turn = int(turn)
    state.ours, state.theirs = sides[turn], sides[turn ^ 1]
    state.us, state.them = bitboards[turn], bitboards[turn ^ 1]
    state.king, state.their_king = kings[turn], kings[turn ^ 1]
    state.placement = placement
    state.castling = state.captors = state.halfmove_clock = 0
    state.chess960 = False
    state.en_passant = None
    state.seen = state.their_seen = ()
    return state


def suppose(state: State, turn: int, lifted: int = 0, placed: Iterable[Man] = ()) -> State:
    """A what-if: the men on `lifted` are gone, others are placed, and `turn` is to move."""
    kept = [man for man in state.ours + state.theirs if not man.bit & lifted]
    supposed = assemble(state.laws, [*kept, *placed], turn)
    supposed.castling = state.castling & ~lifted
    supposed.chess960 = state.chess960
    supposed.halfmove_clock = state.halfmove_clock
    supposed.ply = state.ply + (turn != state.turn)
    return supposed


def after_passing(state: State) -> State:
    """The same men with the other side to move, since a function is asked only about the mover."""
    passed = assemble(state.laws, (), state.turn ^ 1)
    passed.ours, passed.us, passed.king = state.theirs, state.them, state.their_king
    passed.theirs, passed.them, passed.their_king = state.ours, state.us, state.king
    passed.placement, passed.castling = state.placement, state.castling
    passed.chess960, passed.halfmove_clock = state.chess960, state.halfmove_clock
    passed.ply = state.ply + 1
    return passed


def repetition_key(state: State) -> int:
    """The placement, made distinct by an en passant square. Castling rights never come back."""
    return (
        state.placement if state.en_passant is None else -(state.placement << 6 | state.en_passant)
    )


def man_at(state: State, square: int) -> Man | None:
    bit = BIT[square]
    if state.us & bit:
        return state.ours[(state.us & BELOW[square]).bit_count()]
    if state.them & bit:
        return state.theirs[(state.them & BELOW[square]).bit_count()]
    return None
