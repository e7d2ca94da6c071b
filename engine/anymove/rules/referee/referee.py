"""The functions that play the game, chosen once for each set of rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from anymove.board.decor import Decor
from anymove.board.outcome import Outcome
from anymove.board.setup import Setup
from anymove.pieces.man import Choices, Man
from anymove.rules.state.state import EnPassant, State
from anymove.rules.state.steps import Step, Targets

Advance = Callable[[State, int, int, str | None], State]
# A stage of listing the moves, and one of making a move.
Listing = Callable[[State, Targets], Targets]
Making = Callable[[State, Step, State], State]
# It narrows the letters that may follow the move of a man, by its index, to a square.
Choosing = Callable[[State, int, int, Choices], Choices]
# The destinations at which the effect of a man's move might leave its own side in check, and those
# at which it makes the man royal and attacked.
Risks = Callable[[State, Man], tuple[int, int]]
Judging = Callable[[State, list[int]], Outcome | None]


class ConditionCalls(NamedTuple):
    """The stages of all the selected conditions: their clauses' methods, and their functions."""

    moves_as: Sequence[Callable[[State, Man], list[Man] | None]]
    promotes: Sequence[Choosing]
    choices: Sequence[Choosing]
    adds: Sequence[Callable[[State], list[Step]]]
    # The squares on which a man's move to a square captures, besides that one.
    takes: Sequence[Callable[[State, int, int], int]]
    # For a move so far and the state that it gives: where it may go on to, with None for stopping.
    legs: Sequence[Callable[[State, Step, State], Sequence[int | None] | None]]
    builds: Sequence[Listing]
    after_capture: Sequence[Making]
    after_move: Sequence[Making]
    risks: Sequence[Risks]
    gives_check: Sequence[Callable[[State, int, int], bool]]
    restrict: Sequence[Listing]
    outcome: Sequence[Judging]
    verdict: Sequence[Judging]
    tiebreak: Sequence[Callable[[State, Outcome], Outcome]]
    tally: Sequence[Making]
    mark: Sequence[Making]
    again: Sequence[Callable[[State, Step, State], bool]]
    # Material is a draw if there are some of these and all agree. None is the variant's own rule.
    insufficient: Sequence[Callable[[State], bool]] | None
    # Why a position is refused, if it is.
    flaw: Sequence[Callable[[State], str | None]]
    possible: Sequence[Callable[[State], bool]]
    decor: Sequence[Callable[[State], Decor]]
    read_setup: Sequence[Callable[[Setup], Setup]]
    write_setup: Sequence[Callable[[State, Setup], Setup]]
    write_san: Sequence[Callable[[State, list[int], Step, str], str]]


class Referee(NamedTuple):
    """`make` is `advance` for a move on trial: it gives only what checks depend on.

    `make_leg` makes one leg, with its effects.
    """

    targets: Callable[[State], list[int]]
    advance: Advance
    judge: Judging
    make: Advance
    make_leg: Advance
    checkers: Callable[[State], list[Man]]
    can_take_royal: Callable[[State], bool]
    far_attacks: Callable[[State, int], Iterator[tuple[Man, int]]] | None
    en_passant_after: Callable[[State, int, Man], EnPassant | None]
    calls: ConditionCalls
    # Whether moves are listed and made with no stage at all.
    is_plain: bool
    # Whether a condition changes what a move does to the board, or what counts as check.
    has_effects: bool


def referee_of(state: State) -> Referee:
    referee: Referee = state.army.referee
    return referee
