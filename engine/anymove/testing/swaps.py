"""What was selected for a check: fewer of its swaps, and the generators that were left out."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from anymove.board.variant import slots_of
from anymove.host.contracts import CONDITION, MOVE_GENERATOR, VARIANT
from anymove.host.selection import DEFAULT_VARIANT, catalog_of, reselect, selection_of
from anymove.offers.offer import Offer
from anymove.rules.rules import Rules


@lru_cache(maxsize=16)
def with_swaps(rules: Rules, slots: tuple[str, ...]) -> Rules:
    """The same rules with only these of their `swaps`."""
    if not rules.swaps:
        return rules
    objects = {getattr(each, "name", each): each for each in selection_of(rules).pieces.values()}
    names = {slot: rules.swaps[slot] for slot in slots}
    return reselect(rules, pieces={slot: objects.get(name, name) for slot, name in names.items()})


def letter_of(rules: Rules, slot: str) -> str:
    return slots_of(rules.variant)[slot.rpartition(".")[2]]


def selection_flags(rules: Rules, slots: Iterable[str]) -> list[tuple[str, str]]:
    """The options that select these rules again, with only these of their swaps."""
    flags = [] if rules.variant.name == DEFAULT_VARIANT else [("--variant", rules.variant.name)]
    flags += [("--condition", name) for name in rules.added_conditions]
    plugins = catalog_of(rules).named
    flags += [("--plugin", each if isinstance(each, str) else each.__name__) for each in plugins]
    return flags + [("--piece", f"{slot}={rules.swaps[slot]}") for slot in slots]


def variant_file(rules: Rules) -> str | None:
    """The file, such as Fairy-Stockfish's variants.ini, that the variant was read from, if any."""
    catalog = catalog_of(rules)
    offer = catalog.get(VARIANT, rules.variant.name) if catalog.files else None
    return offer.source.file if offer and offer.source.file in catalog.files else None


def unselected_generators(rules: Rules) -> list[Offer[Any]]:
    """Those from a named plugin that fill no slot, neither here nor in any variant."""
    catalog = catalog_of(rules)
    used = {*rules.pieces.values(), *rules.swaps.values()}
    if rules.swaps:
        for each in *catalog.offers(VARIANT), *catalog.offers(CONDITION):
            used.update(getattr(given, "name", given) for given in each.item.pieces.values())
    offers = catalog.offers(MOVE_GENERATOR) if catalog.named else []
    return [each for each in offers if not each.source.distribution and each.item.name not in used]
