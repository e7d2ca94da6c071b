"""The four hooks. Each is called once, when plugins load, and returns what its plugin offers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pluggy

from anymove.board.move import Move
from anymove.board.rng import Rng

if TYPE_CHECKING:
    from anymove.rules.generator import MoveGenerator
    from anymove.rules.position import Position
    from anymove.rules.variant import Variant

PROJECT = "anymove"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


class PositionGenerator(NamedTuple):
    """A named source of random positions.

    `prepare(rules, **options)` runs once a process, raises `OptionError` for bad options, and
    returns `draw(rng)`, which gives a `Position`. Its keyword parameters become flags.

    >>> start = PositionGenerator("start", lambda rules: lambda rng: rules.position())
    """

    name: str
    prepare: Callable[..., Callable[[Rng], Position]]


class MovePicker(NamedTuple):
    """A named way to choose a move: `pick(position, moves, rng)` returns one of `moves`.

    >>> first = MovePicker("first", lambda position, moves, rng: moves[0])
    """

    name: str
    pick: Callable[[Position, Sequence[Move], Rng], Move]


@hookspec
def anymove_move_generators() -> Iterable[MoveGenerator]:  # type: ignore[empty-body]
    """Ways for a piece to move, chosen with `--piece SLOT=NAME`."""


@hookspec
def anymove_position_generators() -> Iterable[PositionGenerator]:  # type: ignore[empty-body]
    """Sources of random positions, chosen with `anymove positions NAME`."""


@hookspec
def anymove_move_pickers() -> Iterable[MovePicker]:  # type: ignore[empty-body]
    """Ways to choose a move, chosen with `--picker NAME`."""


@hookspec
def anymove_variants() -> Iterable[Variant]:  # type: ignore[empty-body]
    """Games to play, chosen with `--variant NAME`."""
