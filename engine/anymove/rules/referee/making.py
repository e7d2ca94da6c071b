"""The stages of making a move. Each may change the state that the one before it has built."""

from anymove.board.shape.bitboard import BIT
from anymove.pieces.man import Man
from anymove.rules.moves.captures import taken_away, victims_of_leg
from anymove.rules.moves.castling import castler
from anymove.rules.moves.drops import drop, gate
from anymove.rules.moves.en_passant import en_passant_after, takes_en_passant
from anymove.rules.moves.make_move import advance, extend_past
from anymove.rules.referee.referee import Advance, Making, referee_of
from anymove.rules.state.legs import is_wall, split_legs
from anymove.rules.state.state import (
    EnPassant,
    State,
    after_passing,
    edit,
    man_at,
    turned_back,
    with_en_passant,
)
from anymove.rules.state.steps import Step, dropped


def run_stages(
    first: Advance, stages: list[Making], state: State, index: int, to: int, promotion: str | None
) -> State:
    step = index, to, promotion
    after = first(state, index, to, promotion)
    for stage in stages:
        after = stage(state, step, after)
    return after


def any_move(state: State, index: int, destination: int, letter: str | None) -> State:
    """`advance`, for rules in which a man may come from the pocket or stay where it is."""
    if index >= len(state.ours):
        return drop(state, dropped(state, index), destination)
    man = state.ours[index]
    if letter and letter not in man.promotions:
        return gate(state, index, destination, letter)
    if destination != man.square:
        return advance(state, index, destination, letter)
    if letter:
        after = after_passing(state, man.bit, [man.becomes[letter][destination]])
        after.halfmove_clock = 0
    else:
        after = after_passing(state)
        after.halfmove_clock += 1
    return after


def take_away(state: State, step: Step, after: State) -> State:
    if squares := taken_away(state, step[0], step[1]):
        after = edit(after, squares)
        after.halfmove_clock = 0
    return after


def if_capture(effect: Making, state: State, step: Step, after: State) -> State:
    is_plain = not (BIT[step[1]] & state.them or state.en_passant or referee_of(state).calls.takes)
    return after if is_plain or not victims_of_leg(state, step) else effect(state, step, after)


def move_marks(state: State, step: Step, after: State) -> State:
    """The mark of a promoted man goes with it, and leaves the board with it."""
    index, destination, letter = step
    tallies = state.army.tallies
    if index < len(state.ours) and ((marks := tallies.promoted(after.placement)) or letter):
        man, bit = state.ours[index], BIT[destination]
        is_marked = marks & man.bit or (man.is_pawn and letter != "+" and letter in man.promotions)
        moved = marks & ~man.bit & ~bit | (bit & after.them if is_marked else 0)
        after.placement ^= (marks ^ moved) << tallies.first
    return after


def drop_rights(state: State, step: Step, after: State) -> State:
    """The king may be no royal man, or have been captured, or moved by an effect."""
    if not after.castling:
        return after
    letter, ranks = state.army.castlings.king, state.army.castlings.ranks
    man = state.ours[step[0]] if step[0] < len(state.ours) else None
    if man and state.army.roles.pockets and man is not castler(state, state.turn):
        man = None  # Cute Chess lets any king's move cost the rights, but it drops no kings.
    if man and man.piece[1] == letter and man.square != step[1]:  # A pass is no move.
        after.castling &= ~ranks[state.turn]
    for color, king in (state.turn, after.their_king), (after.turn, after.king):
        if king and king.key & state.placement and king.piece[1] == letter:
            continue
        if after.castling & ranks[color] and castler(after, color) is not castler(state, color):
            after.castling &= ~ranks[color]
    return after


def keep_past(state: State, step: Step, after: State) -> State:
    """Where men can come back, a capture or a pawn's move does not rule out a repetition."""
    extend_past(state, after)
    return after


def keep_turn(state: State, step: Step, after: State) -> State:
    """A check ends the turn, since a king is never captured."""
    referee = referee_of(state)
    is_again = any(again(state, step, after) for again in referee.calls.again)
    return turned_back(after) if is_again and not referee.checkers(after) else after


def settle_en_passant(state: State, step: Step, after: State) -> State:
    index, destination, promotion = step
    if index < len(state.ours) and destination in (man := state.ours[index]).skips:
        after.en_passant = None
        letter, legs = split_legs(promotion)
        is_plain = not letter and all(is_wall(each) for _, each in legs)
        is_plain = is_plain and not takes_en_passant(state, man, destination)
        victim = man_at(after, destination)
        is_same = victim is man.peers[destination] or state.army.roles.en_passant_changed
        if is_plain and victim and is_same:
            skipped = man.skips[destination]
            after.en_passant = referee_of(state).en_passant_after(after, skipped, victim)
    return after


def legal_en_passant(is_retried: bool, state: State, skipped: int, victim: Man) -> EnPassant | None:
    """The right to every capture in passing, cut down to those that turn out legal."""
    if not (right := en_passant_after(state, skipped, victim, checks_aside=is_retried)):
        return None
    men = zip(state.ours, referee_of(state).targets(with_en_passant(state, right)), strict=False)
    captors = sum(man.bit for man, targets in men if targets & BIT[skipped]) & right.captors
    return right._replace(captors=captors) if captors else None
