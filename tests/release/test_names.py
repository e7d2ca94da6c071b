"""Every released name is still on offer, and no later one is kept from a user's plugin."""

import re
from types import ModuleType

import pytest

import anymove
from anymove.host.contracts import FILE_READER, KINDS, VARIANT
from anymove.host.selection import load_catalog
from tests.release.names import ALIASES, REPLACEABLE, RESERVED

RELEASED_KINDS = [kind for kind in KINDS if kind is not FILE_READER]

ITEMS = {
    "move_generators": lambda name: anymove.betza("W", name),
    "position_generators": lambda name: anymove.PositionGenerator(name, print),
    "move_pickers": lambda name: anymove.MovePicker(name, print),
    "variants": lambda name: anymove.Variant(name, "k7/8/8/8/8/8/8/K7 w - -", {"k": "king"}),
    "conditions": anymove.Condition,
}


def plugin_of(key, names):
    module = ModuleType("mine")
    setattr(module, f"anymove_{key}", anymove.hookimpl(lambda: [*map(ITEMS[key], names)]))
    return module


@pytest.mark.parametrize("kind", RELEASED_KINDS, ids=lambda kind: kind.noun)
def test_the_reserved_names_are_those_of_the_release(kind):
    key = kind.hook.removeprefix("anymove_")
    offered, reserved = set(load_catalog().names(kind)), set(RESERVED[key].split())
    assert offered >= reserved | set(REPLACEABLE.get(key, "").split())
    assert {name for name in offered if re.fullmatch(kind.reserved, name)} == reserved
    for name in sorted(reserved)[::5]:
        with pytest.raises(anymove.PluginError, match="duplicate name"):
            load_catalog(plugin_of(key, [name]))
    if free := offered - reserved:
        catalog = load_catalog(plugin_of(key, free))
        assert {catalog.find(kind, name).source.name for name in free} == {"mine"}


def test_the_variants_keep_their_other_names():
    catalog = load_catalog()
    for name, aliases in ALIASES.items():
        assert {catalog.find(VARIANT, each).item.name for each in aliases.split("/")} == {name}
