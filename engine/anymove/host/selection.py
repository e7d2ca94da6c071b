"""Selecting a variant and a generator for each of its slots."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from types import ModuleType
from typing import Any, cast
from weakref import WeakValueDictionary

from anymove.board.errors import AnymoveError, AnymoveWarning, OptionError, quote, suggest
from anymove.board.variant import Variant
from anymove.conditions.combination.conditions import Conditions
from anymove.conditions.combination.roles import roles_of
from anymove.conditions.condition import Condition
from anymove.host.catalog import Catalog
from anymove.host.contracts import CONDITION, FISCHERANDOM, VARIANT
from anymove.host.finding.discovery import PluginName, lines_of, with_environment
from anymove.host.movements import Pieces, movements_of
from anymove.notation.dialects import DIALECTS
from anymove.offers.offer import Offer
from anymove.pieces.army import Army
from anymove.rules.rules import Rules

DEFAULT_VARIANT = "chess"


@dataclass(frozen=True)
class Selection:
    """A catalog, and what was chosen from it. Copies of one selection are equal by their token."""

    catalog: Catalog = field(compare=False)
    variant: str | Variant = field(compare=False)
    chess960: bool = field(compare=False)
    pieces: Pieces = field(compare=False)
    conditions: tuple[str | Condition, ...] = field(compare=False)
    dialect: str | None = field(compare=False)
    token: bytes = field(default_factory=lambda: os.urandom(16))

    @property
    def is_fischerandom(self) -> bool:
        return str(self.variant).lower() == FISCHERANDOM

    def declared(self) -> Offer[Variant]:
        return self.catalog.find(VARIANT, DEFAULT_VARIANT if self.is_fischerandom else self.variant)

    def load(self) -> Rules:
        catalog, declared = self.catalog, self.declared()
        variant = _own_copy(catalog, declared.item)
        conditions = Conditions(partial(catalog.find, CONDITION), variant, self.conditions)
        roles = roles_of(conditions)
        movements = movements_of(catalog, declared, conditions, roles, self.pieces)
        army = Army(conditions.variant, roles, movements)
        if self.dialect and not DIALECTS[self.dialect].suits(variant, army.board):
            kin = ", ".join(variants_in(catalog, self.dialect))
            raise OptionError(
                f"{variant.name} is not written in {self.dialect}, which is for {kin}"
            )
        identities = {name: offer.identity() for name, offer in conditions.named.items()}
        rules = _loaded[self] = Rules(
            self, army, conditions.calls(), identities, conditions.clauses
        )
        return rules

    def start_place(self) -> str:
        """What an error in the start opens with: the line that has its board, or else a header."""
        variant, _, source = self.declared()
        if source.distribution or not (file := source.file):
            return ""
        deferred = (each.item for each in self.catalog.deferred())
        line = next((each.line for each in deferred if each.name == variant.name), None)
        board = variant.start.split()[0].partition("[")[0]
        with suppress(AnymoveError):
            lines = [*enumerate(lines_of(file), 1)][(line or 1) - 1 :]
            line = next((number for number, text in lines if board in text), line)
        return f"{file}, line {line}: " if line else f"{file}: "

    def load_once(self) -> Rules:
        """For unpickling, where a thousand positions may each bring the same selection."""
        return _loaded.get(self) or _load_and_keep(self)


_loaded: WeakValueDictionary[Selection, Rules] = WeakValueDictionary()
_load_and_keep = lru_cache(maxsize=8)(Selection.load)


def load_rules(
    variant: str | Variant = DEFAULT_VARIANT,
    *,
    chess960: bool = False,
    pieces: Pieces | None = None,
    conditions: Iterable[str | Condition] = (),
    plugins: Iterable[PluginName] = (),
    dialect: str | None = None,
) -> Rules:
    """Load the plugins, and select a variant, its pieces and further conditions.

    Each is a name, or the object itself. `pieces` maps slots, such as "knight" or "white.knight",
    to move generators. `plugins` holds paths, modules or module names, which load along with
    those installed and those in `ANYMOVE_PLUGINS`. `dialect` is `--dialect`: it says how to read a
    game that could be read in two ways.

    >>> len(load_rules().position().legal_moves())
    20
    >>> load_rules(pieces={"knight": "camel"}).position().san("b1c4")
    'Nc4'
    """
    catalog = load_catalog(plugins)
    return select_rules(
        catalog, variant, chess960=chess960, pieces=pieces, conditions=conditions, dialect=dialect
    )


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
    variant: str | Variant = DEFAULT_VARIANT,
    *,
    chess960: bool = False,
    pieces: Pieces | None = None,
    conditions: Iterable[str | Condition] = (),
    dialect: str | None = None,
) -> Rules:
    if dialect is not None and dialect not in [*DIALECTS]:
        raise OptionError(f"no dialect {quote(dialect)}; {suggest(str(dialect), DIALECTS)}")
    if isinstance(conditions, str | Condition):
        conditions = [conditions]
    chess960 = bool(chess960) or str(variant).lower() == FISCHERANDOM
    pieces, conditions = dict(pieces or {}), tuple(conditions or ())
    return Selection(catalog, variant, chess960, pieces, conditions, dialect).load()


def fischerandom_in(catalog: Catalog) -> Offer[Variant]:
    """Chess with `chess960`, for lists that should have it as if it were a variant."""
    chess, titles = catalog.find(VARIANT, DEFAULT_VARIANT), ["Fischer random", "Chess960"]
    return chess._replace(item=chess.item._replace(name=FISCHERANDOM, titles=titles, aliases=()))


def variants_in(catalog: Catalog, dialect: str) -> list[str]:
    """The names of the variants whose players write in a dialect."""
    return [each.item.name for each in catalog.offers(VARIANT) if dialect in each.item.dialects]


def refusals(catalog: Catalog) -> dict[str, str]:
    """Why each deferred variant of a named plugin cannot be played, if it cannot."""
    reasons = {}
    for name in (offer.item.name for offer in catalog.deferred() if not offer.source.distribution):
        try:
            variant = catalog.find(VARIANT, name).item
            roles_of(Conditions(partial(catalog.find, CONDITION), variant, ()))
        except AnymoveError as error:
            reasons[name] = str(error)
    return reasons


def reselect(rules: Rules, **changes: Any) -> Rules:
    """The same rules but for some arguments of `select_rules`. Objects that were given stay."""
    selection = selection_of(rules)
    names = "variant", "chess960", "pieces", "conditions", "dialect"
    return select_rules(selection.catalog, **{n: getattr(selection, n) for n in names} | changes)


def selection_of(rules: Rules) -> Selection:
    return cast(Selection, rules._recipe)


def catalog_of(rules: Rules) -> Catalog:
    """Where the pickers and position generators that go with some rules are found."""
    return selection_of(rules).catalog


def parse_pieces(pairs: Iterable[str]) -> dict[str, str]:
    """Read `knight=camel` pairs."""
    pieces = {}
    for pair in pairs:
        slot, _, name = (part.strip() for part in pair.partition("="))
        if not slot or not name:
            raise OptionError(f"a swap is SLOT=NAME, such as knight=camel, not {quote(pair)}")
        pieces[slot.lower()] = name
    return pieces


def _own_copy(catalog: Catalog, variant: Variant) -> Variant:
    """One that its plugin cannot change, with each condition once."""
    conditions = {catalog.find(CONDITION, each).item.name: each for each in variant.conditions}
    return variant._replace(pieces=dict(variant.pieces), conditions=tuple(conditions.values()))
