"""The functions that play the game, chosen once for each set of rules."""

from collections.abc import Callable
from typing import NamedTuple

from anymove.board.outcome import Outcome
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.legal.functions import function_targets
from anymove.rules.legal.hops import hop_targets
from anymove.rules.legal.rays import ray_targets
from anymove.rules.moves.attacks import checkers
from anymove.rules.moves.en_passant import en_passant_after
from anymove.rules.moves.make_move import advance
from anymove.rules.referee.endings import judge
from anymove.rules.state.state import EnPassant, State


class Referee(NamedTuple):
    """Rules with conditions have their own, so chess pays nothing for those that it lacks."""

    targets: Callable[[State], list[int]]
    advance: Callable[[State, int, int, str | None], State]
    judge: Callable[[State, list[int]], Outcome | None]
    checkers: Callable[[State], list[Man]]
    en_passant_after: Callable[[State, int, Man], EnPassant | None]
    has_conditions: bool = False
    # Whether a condition changes what a move does to the board, or what counts as check.
    has_effects: bool = False


def plain_referee(army: Army) -> Referee:
    targets = function_targets if army.functions else hop_targets if army.hoppers else ray_targets
    return Referee(targets, advance, judge, checkers, en_passant_after)


def referee_of(state: State) -> Referee:
    referee: Referee = state.army.referee
    return referee
