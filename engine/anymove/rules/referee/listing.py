"""The stages of listing moves. They start from the plain ones, and try only the doubtful."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from anymove.board.piece import ROYAL
from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.castlings import Plan
from anymove.pieces.man import Choices, Man
from anymove.rules.moves.attacks import reach
from anymove.rules.moves.castling import at_stage, castler, castling_pair, castling_targets
from anymove.rules.moves.drops import blocking_squares, drop_targets
from anymove.rules.referee.referee import Choosing, Listing, Risks, referee_of
from anymove.rules.referee.royals import is_legal
from anymove.rules.state.state import State, edit, walls_of
from anymove.rules.state.steps import Step, Targets, choices_of, in_order, index_at, narrowed, steps


class Doubts(NamedTuple):
    """Which of the plain moves may be wrong, and whether those that seem illegal may be legal."""

    all_moves: bool
    risks: Risks | None
    captures: bool
    promotions: bool
    exposing: Callable[[State], int] | None
    illegal: bool


def run_stages(first: Callable[[State], list[int]], stages: list[Listing], state: State) -> Targets:
    plain = first(state)
    targets = plain if type(plain) is Targets else Targets(plain)
    for stage in stages:
        targets = stage(state, targets)
    return targets


def retry(doubts: Doubts, choosers: list[Choosing], state: State, targets: Targets) -> Targets:
    """This runs for every man in every position, so a plain man's table is read in line."""
    us, right = state.us, state.en_passant
    occupied, plain = us | state.them, edit(state) if right else state
    last_royal = last_royal_of(state)
    always = last_royal | (state.them if doubts.captures else 0)
    origins = us if doubts.all_moves else doubts.exposing(state) if doubts.exposing else 0
    promotions, illegal, risks = doubts.promotions, doubts.illegal, doubts.risks
    for index, man in enumerate(state.ours):
        if man.ask or man.forms:
            possible = reach(plain if man.is_pawn else state, man)
            targets[index] &= possible | us
        elif (possible := man.known_moves.get(occupied & man.move_mask, -1)) < 0:
            possible = man.moves.reach(occupied)
        doubtful = -1 if man.bit & origins else always
        if promotions:
            doubtful |= man.promotes
        if risks:
            risky, fatal = risks(state, man)
            targets[index] &= ~fatal
            doubtful |= man.promotes | risky
        if illegal:
            doubtful |= ~targets[index]
        doubtful &= possible & ~us
        if right and right.captors & man.bit:
            doubtful |= BIT[right.square]
        if doubtful:
            targets[index] &= ~doubtful
            for destination in squares_of(doubtful & ~last_royal):
                _try(state, targets, index, destination, choosers)
    return targets


def last_royal_of(state: State) -> int:
    """It is mated, never captured."""
    if state.their_king:
        return state.their_king.bit
    royals = state.army.squares_with(state.placement, ROYAL, state.turn ^ 1)
    return royals if royals.bit_count() == 1 else 0


def _try(state: State, targets: Targets, index: int, to: int, choosers: list[Choosing]) -> None:
    man = state.ours[index]
    if BIT[to] & man.promotes:
        choices = chosen(choosers, state, index, to)
        targets.offer(state, index, to, _legal(state, index, to, choices))
    elif is_legal(state, index, to, None):
        targets[index] |= BIT[to]


def chosen(choosers: Sequence[Choosing], state: State, index: int, destination: int) -> Choices:
    """The letters that the conditions leave to a move."""
    man = state.ours[index]
    choices = man.choices(destination)
    for choose in choosers if BIT[destination] & man.promotes else ():
        choices = choose(state, index, destination, choices)
    return choices


def _legal(state: State, index: int, destination: int, choices: Choices) -> Choices:
    return tuple([each for each in choices if is_legal(state, index, destination, each)])


def retry_castling(state: State, targets: Targets) -> Targets:
    rights = state.castling & state.us
    if rights and state.king:  # The plain moves let the royal man castle, which may be another.
        targets[index_at(state, state.king.square)] &= ~rights
    if rights and (king := castler(state, state.turn)):
        index = index_at(state, king.square)
        targets[index] = targets[index] & ~rights | castling_targets(state, king, _fails_trial)
    return targets


def _fails_trial(state: State, king: Man, plan: Plan) -> bool:
    if plan.clear & walls_of(state):
        return True
    on_the_way = (at_stage(state, king, plan, stage) for stage in plan.stages[:-1])
    return any(map(referee_of(state).can_take_royal, on_the_way)) or not is_legal(
        state, index_at(state, king.square), plan.rook, None
    )


def add_moves(
    adds: Callable[[State], list[Step]], has_royals: bool, state: State, targets: Targets
) -> Targets:
    for index, to, letter in adds(state):
        if not has_royals or (
            not BIT[to] & last_royal_of(state) and is_legal(state, index, to, letter)
        ):
            known = choices_of(state, targets, index, to) if targets[index] & BIT[to] else ()
            targets.offer(state, index, to, in_order([*known, letter]))
    return targets


def add_gates(choosers: Sequence[Choosing], state: State, targets: Targets) -> Targets:
    """A legal move may bring a man in behind it. So may a castling rook, by taking its king."""
    if not state.placement & state.army.tallies.pocket_masks[state.turn]:
        return targets
    movers = zip(state.ours, targets, strict=False)
    plain = [bitboard & ~(man.promotes | man.bit) for man, bitboard in movers]
    for step in [step for step in steps(state, narrowed(targets, plain)) if not step[2]]:
        index, to, _ = step
        if not (BIT[to] & state.us and (pair := castling_pair(state, step))):
            _offer_gates(choosers, state, targets, index, to, (None,))
            continue
        (plan,) = state.army.castlings[pair[0], BIT[to]]
        for leader, square, usual in (index, to, (None,)), (index_at(state, to), pair[0], ()):
            if state.ours[leader].square not in plan.stages[-1]:
                _offer_gates(choosers, state, targets, leader, square, usual)
    return targets


def _offer_gates(
    choosers: Sequence[Choosing],
    state: State,
    targets: Targets,
    index: int,
    to: int,
    usual: Choices,
) -> None:
    choices = usual
    for choose in choosers:
        choices = choose(state, index, to, choices)
    if choices != usual:
        choices = tuple([each for each in choices if each or usual])
        targets.offer(state, index, to, _legal(state, index, to, choices))


def add_drops(tries_all: bool, state: State, targets: Targets) -> Targets:
    """With `tries_all`, or with men that are not plain rays, each drop is tried.

    So is that of a royal man, which is then in no one's way but may be attacked.
    """
    army, placement = state.army, state.placement
    if not placement & army.tallies.pocket_masks[state.turn]:
        return targets
    doubtful_men = army.functions | army.hoppers | army.tallies.royal_masks[state.turn]
    if not (tries_all or placement & doubtful_men):
        targets += drop_targets(state, blocking_squares(state))
        return targets
    for index, squares in enumerate(drop_targets(state, army.full), len(state.ours)):
        legal = (at for at in squares_of(squares) if is_legal(state, index, at, None))
        targets.append(sum(BIT[at] for at in legal))
    return targets
