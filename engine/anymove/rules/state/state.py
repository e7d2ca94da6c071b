"""The working form of a position. `Position` is its public, read-only face."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from anymove.board.shape.bitboard import BELOW, BIT
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.pieces.roles import WALLS

_BY_SQUARE = attrgetter("square")
_SQUARE_BITS = 9
_new = object.__new__


class EnPassant(NamedTuple):
    """The square that a double step skipped, the pawn that made it, and those that may take it.

    The last two are bitboards.
    """

    square: int
    victim: int
    captors: int


class State:
    """A position from the mover's side. Once it has been handed out, it never changes.

    It comes from this constructor, from `edit`, or from the hot `make_move.advance`.
    """

    __slots__ = (
        *("turn", "ours", "theirs", "us", "them", "king", "their_king", "placement"),
        *("army", "ply", "castling", "chess960", "halfmove_clock"),
        *("en_passant", "seen", "their_seen"),
    )

    def __init__(
        self,
        army: Army,
        men: Iterable[Man],
        ply: int,
        *,
        castling: int = 0,
        chess960: bool = False,
        halfmove_clock: int = 0,
        tallies: int = 0,
        en_passant: EnPassant | None = None,
    ) -> None:
        sides: tuple[list[Man], list[Man]] = [], []
        bitboards = [0, 0]
        kings: list[Man | None] = [None, None]
        placement = tallies
        for man in sorted(men, key=_BY_SQUARE):
            color = man.piece[0]
            sides[color].append(man)
            bitboards[color] |= man.bit
            placement |= man.key
            if man.is_king:
                kings[color] = man
        self.army = army
        self.ply = int(ply)
        self.turn = turn = ply & 1
        # The men in order of square, so a man's index is the number of bits below it in `us`.
        self.ours, self.theirs = sides[turn], sides[turn ^ 1]
        self.us, self.them = bitboards[turn], bitboards[turn ^ 1]
        self.king, self.their_king = kings[turn], kings[turn ^ 1]
        # The keys of all the men, and above them the tallies: an exact stand-in for the board.
        self.placement = placement
        # The rooks that may still castle, of both colours.
        self.castling = castling
        self.chess960 = chess960
        self.halfmove_clock = halfmove_clock
        # Set only while the capture is legal.
        self.en_passant = en_passant
        # The repetition keys since the last irreversible move, in our turns and in theirs.
        self.seen: tuple[int, ...] = ()
        self.their_seen: tuple[int, ...] = ()


def edit(state: State, lifted: int = 0, placed: Iterable[Man] = ()) -> State:
    """A copy with no past, without the men on `lifted`, and with `placed` put on empty squares.

    A lifted man takes its castling right and its mark of promotion along.
    """
    after = _new(State)
    after.army, after.ply, after.turn = state.army, state.ply, state.turn
    after.chess960, after.halfmove_clock = state.chess960, state.halfmove_clock
    after.castling, after.en_passant = state.castling, None
    after.seen = after.their_seen = ()
    sides, bitboards = [state.ours, state.theirs], [state.us, state.them]
    kings, placement = [state.king, state.their_king], state.placement
    if lifted:
        after.castling &= ~lifted
        first = state.army.tallies.first
        placement ^= placement & lifted << first
        for side in 0, 1:
            if gone := bitboards[side] & lifted:
                men = sides[side] = sides[side].copy()
                while gone:
                    square = gone.bit_length() - 1
                    man = men.pop((bitboards[side] & BELOW[square]).bit_count())
                    gone, placement = gone ^ man.bit, placement ^ man.key
                    bitboards[side] ^= man.bit
                    if man is kings[side]:
                        kings[side] = None
    for man in placed:
        side = man.piece[0] ^ state.turn
        men = sides[side] = sides[side].copy()
        men.insert((bitboards[side] & man.below).bit_count(), man)
        bitboards[side] |= man.bit
        placement |= man.key
        if man.is_king:
            kings[side] = man
    (after.ours, after.theirs), (after.us, after.them) = sides, bitboards
    (after.king, after.their_king), after.placement = kings, placement
    return after


def after_passing(state: State, lifted: int = 0, placed: Iterable[Man] = ()) -> State:
    """An `edit` that also gives the turn to the other side."""
    after = edit(state, lifted, placed)
    return _turned(after, 1)


def turned_back(state: State) -> State:
    """A copy in which the side that has just moved is still to move."""
    after = _turned(edit(state), -1)
    after.seen, after.their_seen = state.their_seen, state.seen
    return after


def _turned(after: State, plies: int) -> State:
    after.ply, after.turn = after.ply + plies, after.turn ^ 1
    after.ours, after.theirs = after.theirs, after.ours
    after.us, after.them = after.them, after.us
    after.king, after.their_king = after.their_king, after.king
    return after


def with_en_passant(state: State, right: EnPassant) -> State:
    after = edit(state)
    after.en_passant = right
    return after


def walls_of(state: State) -> int:
    return state.army.tallies.marked(state.placement, WALLS) if state.army.roles.walls else 0


def men_of(state: State, color: int) -> list[Man]:
    return state.ours if color == state.turn else state.theirs


def repetition_key(state: State) -> int:
    """What tells positions apart among those with the same side to move and the same past."""
    tallies = state.army.tallies
    placement = state.placement & tallies.repeating
    if state.castling and state.army.keeps_past:
        placement |= state.castling << tallies.end
    if state.en_passant is None:
        return placement
    square, victim, _ = state.en_passant
    return -((placement << _SQUARE_BITS | square) << _SQUARE_BITS | victim.bit_length())


def placement_in(key: int) -> int:
    return key if key >= 0 else -key >> 2 * _SQUARE_BITS


def identity(state: State) -> tuple[int, int, int]:
    """What tells any two positions apart, their clocks aside."""
    return repetition_key(state), state.turn, state.castling


def man_at(state: State, square: int) -> Man | None:
    bit = BIT[square]
    if state.us & bit:
        return state.ours[(state.us & BELOW[square]).bit_count()]
    if state.them & bit:
        return state.theirs[(state.them & BELOW[square]).bit_count()]
    return None
