"""The names that the manual gives are on offer, and a plugin may take all but the defaults."""

from types import ModuleType

import pytest

import anymove
from anymove.host.contracts import FILE_READER, KINDS, VARIANT
from anymove.host.selection import load_catalog

DEFAULTS = {
    "move_generators": "pawn knight bishop rook queen king",
    "position_generators": "playout",
    "move_pickers": "uniform",
    "variants": "chess",
    "conditions": "",
}
ITEMS = {
    "move_generators": lambda name: anymove.betza("W", name),
    "position_generators": lambda name: anymove.PositionGenerator(name, print),
    "move_pickers": lambda name: anymove.MovePicker(name, print),
    "variants": lambda name: anymove.Variant(name, "k7/8/8/8/8/8/8/K7 w - -", {"k": "king"}),
    "conditions": anymove.Condition,
}
ALIASES = {
    "3check": "Three-check/threeCheck",
    "antichess": "Anti",
    "atomic": "Atom",
    "chess": "normal",
    "crazyhouse": "ZH",
    "kingofthehill": "King of the Hill/KOTH",
    "minishogi": "mini",
    "racingkings": "Racing Kings/Race",
}


def plugin_of(key, names):
    module = ModuleType("mine")
    setattr(module, f"anymove_{key}", anymove.hookimpl(lambda: [*map(ITEMS[key], names)]))
    return module


@pytest.mark.parametrize("kind", [k for k in KINDS if k is not FILE_READER], ids=lambda k: k.noun)
def test_a_plugin_may_replace_all_but_the_defaults(kind):
    key = kind.hook.removeprefix("anymove_")
    for name in DEFAULTS[key].split():
        with pytest.raises(anymove.PluginError, match="duplicate name"):
            load_catalog(plugin_of(key, [name]))
    free = set(load_catalog().names(kind)) - set(DEFAULTS[key].split())
    catalog = load_catalog(plugin_of(key, free))
    assert {catalog.find(kind, name).source.name for name in free} == {"mine"}


def test_the_variants_keep_their_other_names():
    catalog = load_catalog()
    for name, aliases in ALIASES.items():
        assert {catalog.find(VARIANT, each).item.name for each in aliases.split("/")} == {name}
