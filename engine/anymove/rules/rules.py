"""A variant with a generator in each slot: the source of every position."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Protocol

from anymove.board.errors import AnymoveWarning, PositionError, show
from anymove.board.setup import Setup
from anymove.board.variant import Variant, slots_of, write_pieces
from anymove.notation.fen import parse_fen
from anymove.pieces.army import Army, Movements
from anymove.rules.position import Position
from anymove.rules.probe import moves_as_own
from anymove.rules.validation import validate


class Recipe(Protocol):
    """What some rules were made from. It pickles, and makes them again in another process."""

    @property
    def chess960(self) -> bool: ...

    def load_once(self) -> Rules: ...


class Rules:
    """The rules of one game. Get them from `load_rules`; several can be used side by side.

    >>> from anymove import load_rules
    >>> rules = load_rules(pieces={"knight": "camel", "rook": "plain-rook"})
    >>> rules.pieces["knight"], rules.unorthodox_slots()
    ('camel', ('knight',))
    """

    def __init__(self, recipe: Recipe, variant: Variant, selected: Movements, own: Movements):
        """`selected` has a movement for each letter, and `own` the variant's, where installed."""
        self._recipe = recipe
        self._variant = variant
        self._army = Army(variant, selected, own, self)
        movements = frozenset((letter, each.identity) for letter, each in selected.items())
        self._identity = variant._replace(pieces=movements)  # type: ignore[arg-type]

    @property
    def variant(self) -> Variant:
        """The variant as its plugin declared it. This is a copy, so changing it does nothing."""
        return self._variant._replace(pieces=dict(self._variant.pieces))

    @property
    def chess960(self) -> bool:
        """Whether every position is read as Chess960."""
        return self._recipe.chess960

    @property
    def pieces(self) -> dict[str, str]:
        """The name of the generator in each slot."""
        slots = slots_of(self._variant)
        return {slot: self._army.selected[letter].name for slot, letter in slots.items()}

    @property
    def swaps(self) -> dict[str, str]:
        """Those of `pieces` that are another generator than the variant names, alike or not."""
        slots, own = slots_of(self._variant), self._variant.pieces
        return {slot: name for slot, name in self.pieces.items() if name != own[slots[slot]]}

    def unorthodox_slots(self) -> tuple[str, ...]:
        """The slots that move unlike the variant's own pieces, on a probe of fixed boards."""
        slots = slots_of(self._variant)
        return tuple(slot for slot, letter in slots.items() if not moves_as_own(self._army, letter))

    def position(
        self, source: str | Setup | None = None, *, warn: Callable[[str], None] | None = None
    ) -> Position:
        """The start position, or the one in a FEN, a line of EPD or a `Setup`.

        Raises `NotationError` or `PositionError`. A right that the position cannot have is
        dropped with an `AnymoveWarning`, or with a call of `warn` if that is given.
        """
        if source is None:
            try:
                return self.position(self._variant.start, warn=warn)
            except PositionError as error:
                swaps = f" with {write_pieces(self.swaps)}" if self.swaps else ""
                problem = f"the start position of {self._variant.name}{swaps} is invalid: {error}"
                raise PositionError(problem) from None
        setup = parse_fen(source) if isinstance(source, str) else source
        if not isinstance(setup, Setup):
            raise PositionError(f"a position is made from a FEN or a Setup, not {show(source)}")
        if self.chess960:
            setup = setup._replace(chess960=True)
        return Position(self, validate(self._army, setup, warn or _warn))

    def __reduce__(self) -> tuple[object, ...]:
        return self._recipe.load_once, ()

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    def __repr__(self) -> str:
        return f"<Rules {self._variant.name}: {write_pieces(self.pieces)}>"


def _warn(message: str) -> None:
    warnings.warn(message, AnymoveWarning, stacklevel=5)
