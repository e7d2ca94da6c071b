"""The five hooks. Each is called once, when plugins load, and returns what its plugin offers."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple, Self

import pluggy

from anymove.board.extras import Extras
from anymove.board.move import Move
from anymove.board.outcome import Outcome
from anymove.board.piece import Color, Piece
from anymove.board.ray import Ray
from anymove.board.rng import Rng
from anymove.board.variant import Variant
from anymove.rules.position import Position

PROJECT = "anymove"
# What comes before Betza notation, wherever it stands for the name of a move generator.
BETZA = "betza:"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


class _GeneratorFields(NamedTuple):
    name: str
    rays: Callable[[int, Color], Iterable[Ray]] | None = None
    targets: Callable[[Position, int], Iterable[int]] | None = None


class MoveGenerator(Extras, _GeneratorFields):
    """A named way to move, given in exactly one of two forms, with a one-line `description`.

    `rays(square, color)` yields `Ray`s. It is asked once for each square and colour.
    `targets(position, square)` yields the squares that the man on `square` may go to, checks
    aside. It is always asked about a man of the side to move.

    >>> from anymove import walk
    >>> lance = MoveGenerator("lance", rays=lambda square, color: [Ray(walk(square, (0, 1)))])
    """

    description: str = ""

    def __new__(
        cls,
        name: str,
        rays: Callable[[int, Color], Iterable[Ray]] | None = None,
        targets: Callable[[Position, int], Iterable[int]] | None = None,
        *,
        description: str = "",
    ) -> Self:
        return tuple.__new__(cls, (name, rays, targets))._with(description=description)


def betza(text: str, name: str | None = None, *, description: str = "") -> MoveGenerator:
    """The generator that Betza notation describes. Raises `NotationError`.

    >>> from anymove import load_rules
    >>> load_rules(pieces={"knight": betza("WAD")}).position().san("b1d3")
    'Nd3'
    """
    from anymove.notation.betza import BetzaRays

    description = description or f"Moves as {text} in Betza notation."
    return MoveGenerator(name or BETZA + text, BetzaRays(text), description=description)


class PositionGenerator(NamedTuple):
    """A named source of random positions.

    `prepare(rules, **options)` runs once a process, raises `OptionError` for bad options, and
    returns `draw(rng)`, which gives a `Position`. Its keyword parameters become flags.

    >>> start = PositionGenerator("start", lambda rules: lambda rng: rules.position())
    """

    name: str
    prepare: Callable[..., Callable[[Rng], Position]]


class _PickerFields(NamedTuple):
    name: str
    pick: Callable[[Position, Sequence[Move], Rng], Move]


class MovePicker(Extras, _PickerFields):
    """A named way to choose a move: `pick(position, moves, rng)` returns one of `moves`.

    `uniform=True` declares that `pick` is `rng.choice(moves)`. Bulk games then make that draw
    without calling it, and may take the compiled path.

    >>> first = MovePicker("first", lambda position, moves, rng: moves[0])
    """

    uniform: bool = False

    def __new__(
        cls,
        name: str,
        pick: Callable[[Position, Sequence[Move], Rng], Move],
        *,
        uniform: bool = False,
    ) -> Self:
        return tuple.__new__(cls, (name, pick))._with(uniform=uniform)


Effect = Callable[[Position, Move, Position], Mapping[int, Piece | None] | None]


@dataclass(frozen=True)
class Condition:
    """A rule other than a piece's geometry. Each field that is left out changes nothing.

    The manual's page on conditions says what each field means.

    >>> greed = Condition("greed", restrict=lambda position, moves: position.captures() or moves)
    """

    name: str
    _: KW_ONLY
    description: str = ""
    needs: Sequence[str | Condition] = ()

    # Data, which costs a move nothing. Where colours may differ, a dict gives each its own.
    pieces: Mapping[str, str | MoveGenerator] = field(default_factory=dict)
    royal: str | Mapping[Color, str] | None = None
    royal_count: tuple[int, int] | None = None
    promotions: str | Mapping[Color, str] | None = None
    promotion_squares: Collection[int] | Mapping[Color, Collection[int]] | None = None
    castling: bool | None = None
    en_passant: bool | None = None
    double_steps: Callable[[int, Color], Mapping[int, int]] | None = None
    connects: Callable[[int, int], bool] | None = None
    home_rank_pawns: bool | None = None
    move_rule: bool | None = None
    pockets: bool | None = None
    marks_promoted: bool | None = None
    counters: Mapping[str, int] = field(default_factory=dict)

    # Functions of the position.
    restrict: Callable[[Position, Sequence[Move]], Iterable[Move]] | None = None
    promotes: Callable[[Position, Move], bool] | None = None
    after_capture: Effect | None = None
    after_move: Effect | None = None
    tally: Callable[[Position, Move, Position], Mapping[tuple[Color, str], int] | None] | None = (
        None
    )
    gives_check: Callable[[Position, int, int], bool] | None = None
    outcome: Callable[[Position], Outcome | None] | None = None
    insufficient: Callable[[Position], bool] | bool | None = None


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


@hookspec
def anymove_conditions() -> Iterable[Condition]:  # type: ignore[empty-body]
    """Further rules, chosen with `--condition NAME` or named by a variant."""
