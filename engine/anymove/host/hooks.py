"""The six hooks. Each is called once, when plugins load, and returns what its plugin offers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import pluggy

from anymove.board.move import Move
from anymove.board.rng import Rng
from anymove.board.variant import Variant
from anymove.conditions.condition import Condition
from anymove.offers.move_generator import MoveGenerator
from anymove.rules.position import Position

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

    `uniform=True` declares that `pick` is `rng.choice(moves)`. Bulk games then make that draw
    without calling it, and may take the compiled path.

    >>> first = MovePicker("first", lambda position, moves, rng: moves[0])
    """

    name: str
    pick: Callable[[Position, Sequence[Move], Rng], Move]
    uniform: bool = False


class DeferredVariant(NamedTuple):
    """The name of a variant that is built only when it is wanted.

    `build()` returns the `Variant`, or raises `PluginError` to say why it cannot be played.
    `line` is where a file defines it.

    >>> from anymove import load_rules
    >>> later = DeferredVariant("later", lambda: load_rules().variant._replace(name="later"))
    """

    name: str
    build: Callable[[], Variant]
    line: int | None = None


class FileReader(NamedTuple):
    """A way to load as plugins the files whose names end in a dot and this `name`.

    `read(path, lines)` returns the file's variants, and raises `PluginError` for a bad file.

    >>> empty = FileReader("rules", lambda path, lines: [])
    """

    name: str
    read: Callable[[str, Sequence[str]], Iterable[Variant | DeferredVariant]]
    description: str = ""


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
def anymove_variants() -> Iterable[Variant | DeferredVariant]:  # type: ignore[empty-body]
    """Games to play, chosen with `--variant NAME`."""


@hookspec
def anymove_conditions() -> Iterable[Condition]:  # type: ignore[empty-body]
    """Further rules, chosen with `--condition NAME` or named by a variant."""


@hookspec
def anymove_file_readers() -> Iterable[FileReader]:  # type: ignore[empty-body]
    """Further kinds of file that `--plugin` takes."""
