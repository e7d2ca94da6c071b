"""The kinds of position that `--where` can keep."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from anymove.rules.position import Position


class Filter(NamedTuple):
    holds: Callable[[Position], bool]
    needs_king: bool


def _is_playable(position: Position) -> bool:
    return position.outcome() is None


def _is_quiet(position: Position) -> bool:
    """The game goes on, with no check and no capture to be made."""
    return not position.captures() and not position.checkers() and _is_playable(position)


def _is_checkmate(position: Position) -> bool:
    return bool(position.checkers()) and ends_by("checkmate", position)


def ends_by(termination: str, position: Position) -> bool:
    outcome = position.outcome()
    return outcome is not None and outcome.termination == termination


def _has_mate_in_one(position: Position) -> bool:
    afters = map(position.play, position.checks())
    return _is_playable(position) and any(map(_is_checkmate, afters))


FILTERS = {
    "playable": Filter(_is_playable, needs_king=False),
    "quiet": Filter(_is_quiet, needs_king=False),
    "check": Filter(lambda position: bool(position.checkers()), needs_king=True),
    "checkmate": Filter(_is_checkmate, needs_king=True),
    "stalemate": Filter(partial(ends_by, "stalemate"), needs_king=True),
    "mate-in-one": Filter(_has_mate_in_one, needs_king=True),
}
