"""The functions that play the game, chosen once for each set of rules."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from anymove.board.outcome import Outcome
from anymove.pieces.man import Man
from anymove.rules.state.state import EnPassant, State
from anymove.rules.state.steps import Step, Targets

Advance = Callable[[State, int, int, str | None], State]
# A stage of listing the moves, and one of making a move.
Listing = Callable[[State, Targets], Targets]
Making = Callable[[State, Step, State], State]


class Referee(NamedTuple):
    """`make` is `advance` for a move on trial: it gives only the board and the rights."""

    targets: Callable[[State], list[int]]
    advance: Advance
    judge: Callable[[State, list[int]], Outcome | None]
    make: Advance
    checkers: Callable[[State], list[Man]]
    can_take_royal: Callable[[State], bool]
    en_passant_after: Callable[[State, int, Man], EnPassant | None]
    # Whether moves are listed and made with no stage at all.
    is_plain: bool
    # Whether a condition changes what a move does to the board, or what counts as check.
    has_effects: bool


class ConditionCalls(NamedTuple):
    """The functions of all the selected conditions, held to their contracts by the host."""

    restrict: Sequence[Listing]
    promotes: Sequence[Callable[[State, int, int], bool]]
    after_capture: Sequence[Making]
    after_move: Sequence[Making]
    tally: Sequence[Making]
    gives_check: Sequence[Callable[[State, int, int], bool]]
    outcome: Sequence[Listing]
    # Material is a draw if there are some of these and all agree. None is the variant's own rule.
    insufficient: Sequence[Callable[[State], bool]] | None


def referee_of(state: State) -> Referee:
    referee: Referee = state.army.referee
    return referee
