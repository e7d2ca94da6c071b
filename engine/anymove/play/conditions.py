"""The kinds of position that `--where` can keep."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from anymove.rules.attacks import checkers
from anymove.rules.making import advance
from anymove.rules.moves import Moves, steps
from anymove.rules.position import Position, moves_of, state_of
from anymove.rules.state import State


class Condition(NamedTuple):
    holds: Callable[[Position], bool]
    needs_king: bool


def _is_playable(position: Position) -> bool:
    return position.outcome() is None


def _is_quiet(position: Position) -> bool:
    """The game goes on, with no check and no capture to be made."""
    state = state_of(position)
    captures = state.captors or any(targets & state.them for targets in moves_of(position).targets)
    return not captures and not checkers(state) and _is_playable(position)


def _is_checkmate(state: State) -> bool:
    return bool(checkers(state)) and not Moves(state)


def ends_by(termination: str, position: Position) -> bool:
    outcome = position.outcome()
    return outcome is not None and outcome.termination == termination


def _has_mate_in_one(position: Position) -> bool:
    moves = moves_of(position)
    afters = (advance(moves.state, *step) for step in steps(moves.state, moves.targets))
    return _is_playable(position) and any(map(_is_checkmate, afters))


CONDITIONS = {
    "playable": Condition(_is_playable, needs_king=False),
    "quiet": Condition(_is_quiet, needs_king=False),
    "check": Condition(lambda position: bool(position.checkers()), needs_king=True),
    "checkmate": Condition(lambda position: _is_checkmate(state_of(position)), needs_king=True),
    "stalemate": Condition(partial(ends_by, "stalemate"), needs_king=True),
    "mate-in-one": Condition(_has_mate_in_one, needs_king=True),
}
