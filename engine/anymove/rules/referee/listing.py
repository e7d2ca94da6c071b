"""The stages of listing moves. They start from the plain ones, and try only the doubtful."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from anymove.board.bitboard import BIT, squares_of
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import reach
from anymove.rules.moves.castling import Castling, at_stage, castler, castling_targets
from anymove.rules.moves.drops import blocking_squares, drop_targets
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.referee.referee import Listing, referee_of
from anymove.rules.referee.royals import is_legal
from anymove.rules.state.state import State, edit
from anymove.rules.state.steps import Targets, narrowed


class Doubts(NamedTuple):
    """Where the plain moves may be wrong, as masks: for any move, for captures, for promotions,
    and for those that seem to leave the king in check."""

    squares: int
    captures: int
    promotions: int
    illegal: int


def run_stages(first: Callable[[State], list[int]], stages: list[Listing], state: State) -> Targets:
    plain = first(state)
    targets = narrowed(plain, plain)
    for stage in stages:
        targets = stage(state, targets)
    return targets


def retry(
    doubts: Doubts,
    promotes: Sequence[Callable[[State, int, int], bool]],
    state: State,
    targets: Targets,
) -> Targets:
    plain = edit(state) if state.en_passant else state
    royals = [man.bit for man in state.theirs if man.is_royal]
    last_royal = royals[0] if len(royals) == 1 else 0  # It is mated, never captured.
    always = doubts.squares | doubts.captures & state.them | last_royal
    promotions = targets.promotions = dict(targets.promotions)
    for index, man in enumerate(state.ours):
        doubtful = always | doubts.promotions & man.promotes | doubts.illegal & ~targets[index]
        doubtful &= reach(plain if man.is_pawn else state, man)
        doubtful |= en_passant_target(state, man)
        targets[index] &= ~doubtful
        for destination in squares_of(doubtful & ~last_royal):
            choices: Sequence[str | None] = (None,)
            if BIT[destination] & man.promotes and all(
                p(state, index, destination) for p in promotes
            ):
                choices = state.army.promotions[state.turn]
            if legal := tuple(c for c in choices if is_legal(state, index, destination, c)):
                targets[index] |= BIT[destination]
                promotions[index, destination] = legal
    return targets


def retry_castling(state: State, targets: Targets) -> Targets:
    if state.castling & state.us and (king := castler(state, state.turn)):
        index = state.ours.index(king)
        targets[index] = targets[index] & ~state.us | castling_targets(state, king, _fails_trial)
    return targets


def _fails_trial(state: State, king: Man, castling: Castling) -> bool:
    on_the_way = (at_stage(state, king, castling, stage) for stage in castling.stages[:-1])
    return any(map(referee_of(state).can_take_royal, on_the_way)) or not is_legal(
        state, state.ours.index(king), castling.rook, None
    )


def add_drops(doubtful_men: int, state: State, targets: Targets) -> Targets:
    """With `doubtful_men` on the board, or men that are not rays, each drop is tried."""
    army = state.army
    if not state.placement & army.tallies.pocket_masks[state.turn]:
        return targets
    if not state.placement & (doubtful_men | army.functions | army.hoppers):
        blocking = blocking_squares(state)
        targets += [squares & blocking for squares in drop_targets(state)]
        return targets
    for index, squares in enumerate(drop_targets(state), len(state.ours)):
        targets.append(
            sum(BIT[at] for at in squares_of(squares) if is_legal(state, index, at, None))
        )
    return targets
