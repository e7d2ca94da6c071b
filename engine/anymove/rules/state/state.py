"""The working form of a position. `Position` is its public, read-only face."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from anymove.board.bitboard import BELOW, BIT
from anymove.pieces.army import Army
from anymove.pieces.man import Man

_BY_SQUARE = attrgetter("square")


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

    # What follows from the men and the ply.
    _DERIVED = ("turn", "ours", "theirs", "us", "them", "king", "their_king", "placement")
    # What only the moves that led here can tell.
    _PAST = ("en_passant", "seen", "their_seen")
    # All else, which an edit keeps.
    _KEPT = ("army", "ply", "castling", "chess960", "halfmove_clock")
    __slots__ = _DERIVED + _PAST + _KEPT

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
        seen: tuple[int, ...] = (),
        their_seen: tuple[int, ...] = (),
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
        self.seen, self.their_seen = seen, their_seen

    @property
    def tallies(self) -> int:
        """The part of the placement that holds pockets, counters and marks of promoted men."""
        first = self.army.tallies.first
        return self.placement >> first << first


_kept_values = attrgetter(*State._KEPT)


def edit(state: State, lifted: int = 0, placed: Iterable[Man] = (), **changes: Any) -> State:
    """A copy without the men on `lifted`, with `placed` put down, and with other `changes`.

    It has no past unless `changes` give it one. A lifted man takes its castling right along.
    """
    fields = dict(zip(State._KEPT, _kept_values(state), strict=True))
    fields["castling"] &= ~lifted
    fields["tallies"] = state.tallies & ~(lifted << state.army.tallies.first)
    men = [man for man in state.ours + state.theirs if not man.bit & lifted]
    return State(men=[*men, *placed], **fields | changes)


def after_passing(state: State, lifted: int = 0, placed: Iterable[Man] = (), **more: Any) -> State:
    """An `edit` that also gives the turn to the other side."""
    return edit(state, lifted, placed, ply=state.ply + 1, **more)


def repetition_key(state: State) -> int:
    """What tells positions apart among those with the same side to move and the same rights."""
    if state.en_passant is None:
        return state.placement
    square, victim, _ = state.en_passant
    return -((state.placement << 8 | square) << 8 | victim.bit_length())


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
