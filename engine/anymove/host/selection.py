"""Selecting a variant and a generator for each of its slots."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import NamedTuple

from anymove.board.errors import AnymoveWarning, OptionError, quote, suggest
from anymove.host.catalog import Catalog
from anymove.host.contracts import MOVE_GENERATOR, STANDARD, VARIANT
from anymove.host.discovery import PluginName, anchor, with_environment
from anymove.rules.blame import Offer
from anymove.rules.generator import MoveGenerator
from anymove.rules.rules import Generators, Rules, swaps_of
from anymove.rules.variant import Variant, slots_of

DEFAULT_VARIANT = "chess"


class Recipe(NamedTuple):
    """What another process needs to load the same rules."""

    plugins: tuple[str | ModuleType, ...]
    variant: str
    chess960: bool
    pieces: dict[str, str]


class _SelectedRules(Rules):
    """Rules that remember their catalog, where pickers and position generators are found."""

    catalog: Catalog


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
    declared = catalog.find(VARIANT, variant)
    game: Variant = declared.item
    own = {
        letter: offer
        for letter, name in game.pieces.items()
        if (offer := catalog.get(MOVE_GENERATOR, name))
    }
    selected = {**own, **_swaps(catalog, game, pieces or {})}
    for slot, letter in slots_of(game).items():
        if letter not in selected:
            name = game.pieces[letter]
            raise declared.fault(
                f'cannot fill its {slot} slot: no plugin offers the move generator "{name}"; '
                + suggest(name, catalog.names(MOVE_GENERATOR))
                + catalog.failure_note()
            )
    rules = _SelectedRules(game, selected, own, bool(chess960))
    rules.catalog = catalog
    return rules


def catalog_of(rules: Rules) -> Catalog:
    assert isinstance(rules, _SelectedRules)
    return rules.catalog


def recipe_of(rules: Rules) -> Recipe:
    plugins = []
    for plugin in catalog_of(rules).named:
        path = plugin if isinstance(plugin, str) else getattr(plugin, "__file__", None)
        if isinstance(plugin, ModuleType) and plugin.__package__ and path:
            path = plugin.__name__  # As a loose file it would lose its relative imports.
        if path is None or getattr(plugin, "__name__", None) == "__main__":
            raise OptionError("several jobs need each plugin to be a file or module of its own")
        plugins.append(path)
    return Recipe(anchor(plugins), rules.variant.name, rules.chess960, swaps_of(rules))


def rules_from(recipe: Recipe) -> Rules:
    plugins, variant, chess960, pieces = recipe
    return select_rules(Catalog(plugins), variant, chess960=chess960, pieces=pieces)


def parse_pieces(pairs: Iterable[str]) -> dict[str, str]:
    """Read `knight=camel` pairs."""
    pieces = {}
    for pair in pairs:
        slot, _, name = (part.strip() for part in pair.partition("="))
        if not slot or not name:
            raise OptionError(f"a swap is SLOT=NAME, such as knight=camel, not {quote(pair)}")
        pieces[slot.lower()] = name
    return pieces


def _swaps(catalog: Catalog, variant: Variant, pieces: Mapping[str, str]) -> Generators:
    slots = slots_of(variant)
    swaps: dict[str, Offer[MoveGenerator]] = {}
    for slot, name in pieces.items():
        key = str(slot).lower()
        letter = key if key in variant.pieces else slots.get(key)
        if letter is None:
            raise OptionError(f"{variant.name} has no slot {quote(slot)}; {suggest(key, slots)}")
        if str(name).lower() == STANDARD:
            swaps.pop(letter, None)
        else:
            swaps[letter] = catalog.find(MOVE_GENERATOR, name)
    return swaps
