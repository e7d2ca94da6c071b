"""A variant with a generator in each slot: the source of every position."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from functools import cache

from anymove.board.errors import AnymoveWarning, PositionError
from anymove.board.piece import PAWN
from anymove.board.setup import Setup
from anymove.notation.fen import parse_fen
from anymove.rules.asking import ask_targets
from anymove.rules.blame import Offer, show
from anymove.rules.generator import MoveGenerator
from anymove.rules.laws import Laws
from anymove.rules.man import Ask
from anymove.rules.position import Position
from anymove.rules.probe import move_alike, pawn_can_retreat
from anymove.rules.validation import validate
from anymove.rules.variant import Variant, slots_of

Generators = Mapping[str, Offer[MoveGenerator]]


class Rules:
    """The rules of one game. Get them from `load_rules`; several can be used side by side.

    >>> from anymove import load_rules
    >>> rules = load_rules(pieces={"knight": "camel", "rook": "plain-rook"})
    >>> rules.pieces["knight"], rules.unorthodox_slots()
    ('camel', ('knight',))
    """

    def __init__(
        self, variant: Variant, selected: Generators, own: Generators, chess960: bool
    ) -> None:
        """`selected` has a generator for each letter, and `own` the variant's, where installed."""
        self._variant = variant
        self._selected = selected
        self._own = own
        self._chess960 = chess960
        self._identity = (variant.name, *sorted(self.pieces.items()))
        self._matches = cache(self._compare_with_own)
        self._laws = self._derive(selected)
        self._own_laws = cache(lambda: self._derive({**selected, **own}))
        self._pawn_can_retreat = cache(lambda: PAWN in selected and pawn_can_retreat(self._laws))

    @property
    def variant(self) -> Variant:
        """The variant as its plugin declared it."""
        return self._variant

    @property
    def chess960(self) -> bool:
        """Whether every position is read as Chess960."""
        return self._chess960

    @property
    def pieces(self) -> dict[str, str]:
        """The name of the generator in each slot."""
        slots = slots_of(self._variant)
        return {slot: self._selected[letter].item.name for slot, letter in slots.items()}

    def unorthodox_slots(self) -> tuple[str, ...]:
        """The slots that move unlike the variant's own pieces, on a probe of fixed boards."""
        slots = slots_of(self._variant)
        return tuple(slot for slot, letter in slots.items() if not self._matches(letter))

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
                swaps = f" with {write_pieces(swaps_of(self))}" if swaps_of(self) else ""
                problem = f"the start position of {self._variant.name}{swaps} is invalid: {error}"
                raise PositionError(problem) from None
        setup = parse_fen(source) if isinstance(source, str) else source
        if not isinstance(setup, Setup):
            raise PositionError(f"a position is made from a FEN or a Setup, not {show(source)}")
        if self._chess960:
            setup = setup._replace(chess960=True)
        return Position(self, validate(self._laws, setup, self._pawn_can_retreat, warn or _warn))

    def _derive(self, generators: Generators) -> Laws:
        return Laws(self._variant, generators, self._asker, self._matches)

    def _asker(self, offer: Offer[MoveGenerator]) -> Ask:
        return lambda state, square: ask_targets(offer, Position(self, state), square, state.us)

    def _compare_with_own(self, letter: str) -> bool:
        if letter not in self._own:
            return False
        if self._selected[letter] is self._own[letter]:
            return True
        return move_alike(self._laws, self._own_laws(), letter)

    def __repr__(self) -> str:
        return f"<Rules {self._variant.name}: {write_pieces(self.pieces)}>"


def swaps_of(rules: Rules) -> dict[str, str]:
    """The slots that hold another generator than the variant names, alike or not."""
    slots, own = slots_of(rules.variant), rules.variant.pieces
    return {slot: name for slot, name in rules.pieces.items() if name != own[slots[slot]]}


def write_pieces(pieces: Mapping[str, str]) -> str:
    return " ".join(f"{slot}={name}" for slot, name in pieces.items())


def functions_of(rules: Rules) -> list[str]:
    """The selected generators that are functions, and so send the rules down the general path."""
    return [offer.item.name for offer in rules._selected.values() if offer.item.targets]


def laws_of(rules: Rules) -> Laws:
    """The tables, for the engine's own use."""
    return rules._laws


def _warn(message: str) -> None:
    warnings.warn(message, AnymoveWarning, stacklevel=5)
