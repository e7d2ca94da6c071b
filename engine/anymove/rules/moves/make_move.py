"""Making a move. A state is copied, never undone."""

from anymove.rules.moves.castling import castle
from anymove.rules.moves.en_passant import capture_en_passant, en_passant_after, takes_en_passant
from anymove.rules.state.state import State, repetition_key

# Earlier turns of one side that are kept for repetition: all those of the longest random game.
REMEMBERED_TURNS = 10_000
_KEPT = slice(1 - REMEMBERED_TURNS, None)

_new = object.__new__  # Without the constructor, which would sort the men again.


def advance(state: State, index: int, destination: int, promotion: str | None = None) -> State:
    """The state after the mover's man number `index` goes to `destination`, unchecked.

    This runs for every node and ply, so the ordinary move is written out in one piece.
    """
    ours, theirs, us, them = state.ours, state.theirs, state.us, state.them
    man = ours[index]
    landed = (man.becomes[promotion] if promotion else man.peers)[destination]
    bit = landed.bit
    if us & bit:
        return castle(state, man, destination)
    if state.en_passant and takes_en_passant(state, man, destination):
        return capture_en_passant(state, man, state.en_passant, landed)

    us ^= man.bit
    ours = ours.copy()
    del ours[index]
    ours.insert((us & landed.below).bit_count(), landed)
    placement = state.placement ^ man.key ^ landed.key
    clock, reversible = state.halfmove_clock + 1, True
    if man.is_pawn:
        clock, reversible = 0, state.army.pawns_may_return and not promotion
    if them & bit:
        theirs = theirs.copy()
        placement ^= theirs.pop((them & landed.below).bit_count()).key
        them ^= bit
        clock, reversible = 0, False

    after = _new(State)
    king, rights = state.king, state.castling
    if man is king:
        king = landed
        if rights:
            rights &= them
    elif rights:
        rights &= us | them  # Neither holds a square that was just left or captured on.
    if reversible and rights == state.castling:
        after.seen = state.their_seen
        key = repetition_key(state) if state.en_passant else state.placement
        after.their_seen = state.seen[_KEPT] + (key,)
    else:
        after.seen = after.their_seen = ()
    after.army = army = state.army
    after.turn = turn = state.turn ^ 1
    after.ours = theirs
    after.theirs = ours
    after.us = them
    after.them = us | bit
    after.king = state.their_king
    after.their_king = king
    after.placement = placement
    after.castling = rights
    after.chess960 = state.chess960
    after.en_passant = None
    after.halfmove_clock = clock
    after.ply = state.ply + 1
    if destination in man.skips and not promotion:
        skipped = man.skips[destination]
        if placement & army.captors[turn][skipped]:
            after.en_passant = en_passant_after(after, skipped, landed)
    return after


def extend_past(state: State, after: State) -> None:
    """What `advance` does for a reversible move, for a state that was made another way."""
    last = (repetition_key(state),)
    # A long past is slow to copy, and `advance` may have done it.
    if after.seen is not state.their_seen or after.their_seen[-1:] != last:
        after.seen, after.their_seen = state.their_seen, state.seen[_KEPT] + last
