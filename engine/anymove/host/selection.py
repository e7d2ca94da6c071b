"""Selecting a variant and a generator for each of its slots."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import ModuleType
from typing import cast

from anymove.board.errors import AnymoveWarning, OptionError, quote, suggest
from anymove.board.variant import Variant, slots_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import MOVE_GENERATOR, STANDARD, VARIANT
from anymove.host.discovery import PluginName, with_environment
from anymove.host.generator_calls import movement_of
from anymove.pieces.army import Movements
from anymove.pieces.movement import Movement
from anymove.rules.rules import Rules

DEFAULT_VARIANT = "chess"


@dataclass(frozen=True)
class Selection:
    """A catalog, and the names that were chosen from it."""

    catalog: Catalog
    variant: str = DEFAULT_VARIANT
    chess960: bool = False
    pieces: tuple[tuple[str, str], ...] = ()

    def load(self) -> Rules:
        catalog = self.catalog
        declared = catalog.find(VARIANT, self.variant)
        game: Variant = declared.item._replace(pieces=dict(declared.item.pieces))
        own = {
            letter: movement_of(offer)
            for letter, name in game.pieces.items()
            if (offer := catalog.get(MOVE_GENERATOR, name))
        }
        selected = {**own, **_swaps(catalog, game, dict(self.pieces))}
        for slot, letter in slots_of(game).items():
            if letter not in selected:
                name = game.pieces[letter]
                raise declared.fault(
                    f'cannot fill its {slot} slot: no plugin offers the move generator "{name}"; '
                    + suggest(name, catalog.names(MOVE_GENERATOR))
                    + catalog.failure_note()
                )
        return Rules(self, game, selected, own)

    def load_once(self) -> Rules:
        """For unpickling, where a thousand positions may each bring the same selection."""
        return _load_once(self)


_load_once = lru_cache(maxsize=8)(Selection.load)


def load_rules(
    variant: str = DEFAULT_VARIANT,
    *,
    chess960: bool = False,
    pieces: Mapping[str, str] | None = None,
    plugins: Iterable[PluginName] = (),
) -> Rules:
    """Load the plugins, and select a variant and its pieces.

    `pieces` maps slots to the names of move generators. `plugins` holds paths, modules or module
    names, which load along with those installed and those in `ANYMOVE_PLUGINS`.

    >>> len(load_rules().position().legal_moves())
    20
    >>> load_rules(pieces={"knight": "camel"}).position().san("b1c4")
    'Nc4'
    """
    return select_rules(load_catalog(plugins), variant, chess960=chess960, pieces=pieces)


def load_catalog(plugins: Iterable[PluginName] = ()) -> Catalog:
    """A named plugin that is broken is an error; an installed one is a warning."""
    if isinstance(plugins, str | os.PathLike | ModuleType):
        plugins = [plugins]
    catalog = Catalog(with_environment(plugins))
    for failure in catalog.failures:
        warnings.warn(str(failure), AnymoveWarning, stacklevel=3)
    return catalog


def select_rules(
    catalog: Catalog,
    variant: str = DEFAULT_VARIANT,
    *,
    chess960: bool = False,
    pieces: Mapping[str, str] | None = None,
) -> Rules:
    return Selection(catalog, variant, bool(chess960), tuple((pieces or {}).items())).load()


def catalog_of(rules: Rules) -> Catalog:
    """Where the pickers and position generators that go with some rules are found."""
    return cast(Selection, rules._recipe).catalog


def parse_pieces(pairs: Iterable[str]) -> dict[str, str]:
    """Read `knight=camel` pairs."""
    pieces = {}
    for pair in pairs:
        slot, _, name = (part.strip() for part in pair.partition("="))
        if not slot or not name:
            raise OptionError(f"a swap is SLOT=NAME, such as knight=camel, not {quote(pair)}")
        pieces[slot.lower()] = name
    return pieces


def _swaps(catalog: Catalog, variant: Variant, pieces: Mapping[str, str]) -> Movements:
    slots = slots_of(variant)
    swaps: dict[str, Movement] = {}
    for slot, name in pieces.items():
        key = str(slot).lower()
        letter = key if key in variant.pieces else slots.get(key)
        if letter is None:
            raise OptionError(f"{variant.name} has no slot {quote(slot)}; {suggest(key, slots)}")
        if str(name).lower() == STANDARD:
            swaps.pop(letter, None)
        else:
            swaps[letter] = movement_of(catalog.find(MOVE_GENERATOR, name))
    return swaps
