"""The stages of making a move. Each may change the state that the one before it has built."""

from anymove.board.bitboard import BIT, RANKS
from anymove.board.piece import COLORS, home_rank
from anymove.pieces.man import Man
from anymove.rules.moves.castling import castler
from anymove.rules.moves.drops import drop
from anymove.rules.moves.en_passant import en_passant_after, takes_en_passant
from anymove.rules.moves.make_move import advance, extend_past
from anymove.rules.referee.referee import Advance, Making, referee_of
from anymove.rules.state.state import EnPassant, State, edit, man_at
from anymove.rules.state.steps import Step, dropped


def run_stages(
    first: Advance, stages: list[Making], state: State, index: int, to: int, promotion: str | None
) -> State:
    step = index, to, promotion
    after = first(state, index, to, promotion)
    for stage in stages:
        after = stage(state, step, after)
    return after


def move_or_drop(state: State, index: int, destination: int, promotion: str | None) -> State:
    if index < len(state.ours):
        return advance(state, index, destination, promotion)
    return drop(state, dropped(state, index), destination)


def if_capture(effect: Making, state: State, step: Step, after: State) -> State:
    index, destination, _ = step
    is_capture = BIT[destination] & state.them or (
        state.en_passant
        and index < len(state.ours)
        and takes_en_passant(state, state.ours[index], destination)
    )
    return effect(state, step, after) if is_capture else after


def move_marks(state: State, step: Step, after: State) -> State:
    """The mark of a promoted man goes with it, and leaves the board with it."""
    index, destination, promotion = step
    tallies = state.army.tallies
    if index < len(state.ours) and ((marks := tallies.promoted(after.placement)) or promotion):
        left, bit = state.ours[index].bit, BIT[destination]
        landed = bit if promotion or marks & left else 0
        after.placement ^= (marks ^ (marks & ~left & ~bit | landed)) << tallies.first
    return after


def drop_rights(state: State, step: Step, after: State) -> State:
    """The king may be no royal man, or have been captured, or moved by an effect."""
    if after.castling:
        if step[0] < len(state.ours) and state.ours[step[0]].piece.letter == state.army.king:
            after.castling &= ~RANKS[home_rank(state.turn)]
        for color in COLORS:
            if castler(after, color) is not castler(state, color):
                after.castling &= ~RANKS[home_rank(color)]
    return after


def keep_past(state: State, step: Step, after: State) -> State:
    """Where men can come back, a capture or a pawn's move does not rule out a repetition."""
    if after.castling == state.castling:
        extend_past(state, after)
    return after


def settle_en_passant(state: State, step: Step, after: State) -> State:
    index, destination, promotion = step
    if index < len(state.ours) and destination in (man := state.ours[index]).skips:
        after.en_passant = None
        is_plain = not promotion and not takes_en_passant(state, man, destination)
        if is_plain and man_at(after, destination) is (victim := man.peers[destination]):
            skipped = man.skips[destination]
            after.en_passant = referee_of(state).en_passant_after(after, skipped, victim)
    return after


def legal_en_passant(is_retried: bool, state: State, skipped: int, victim: Man) -> EnPassant | None:
    """The right to every capture in passing, cut down to those that turn out legal."""
    if not (right := en_passant_after(state, skipped, victim, checks_aside=is_retried)):
        return None
    men = zip(state.ours, referee_of(state).targets(edit(state, en_passant=right)), strict=False)
    captors = sum(man.bit for man, targets in men if targets & BIT[skipped]) & right.captors
    return right._replace(captors=captors) if captors else None
