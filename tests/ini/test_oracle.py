"""Fairy-Stockfish's example file and its own variants, beside its library."""

import re
from functools import cache

import pytest

from anymove.host.contracts import VARIANT
from anymove.host.selection import load_catalog, refusals, select_rules
from anymove_plugins.ini.library import built_in, own_sections
from tests.support.fairy import compare_game
from tests.support.outside import ROOT, module, shared

EXAMPLES = "variants/fairy-stockfish.ini"
# pyffish departs from its own description of a key in these. test_rules.py has our side.
DISPUTED = "annexation atomiczh cfour-anyside elgam gale"
# Nothing draws here, and random play gets nowhere, so only the moves are compared.
ENDLESS = ["tuktuk"]


@cache
def examples():
    module("pyffish").load_variant_config(shared(EXAMPLES).read_text("utf-8"))
    return load_catalog([shared(EXAMPLES)])


@cache
def own_names():
    return sorted(own_sections().keys() - {"mini-base"})


def example(name):
    return select_rules(examples(), name)


def compare_whole_game(rules, name):
    """A game that is cut short has no result to compare, so another is played."""
    endings = (compare_game(rules, name, seed, every=6) for seed in (1, 2, 3))
    assert next(endings) or name in ENDLESS or any(endings)


def agreed_examples():
    path = ROOT.parent / "shared" / EXAMPLES
    names = re.findall(r"^\[([^]:]+)", path.read_text("utf-8"), re.M) if path.exists() else [""]
    return [name for name in names if name not in DISPUTED.split()]


@pytest.mark.parametrize("name", ["shogun", "maharajah2", "allwayspawns", "teeko", "diana"])
def test_a_sample_of_the_examples(name):
    assert compare_game(example(name), name, seed=1, every=2)


@pytest.mark.parametrize("name", ["xiangqi", "janggi", "torishogi", "atomar"])
def test_a_sample_of_the_built_in_variants(name):
    assert compare_game(select_rules(load_catalog(), name), name, seed=1, every=4)


def test_its_own_variants_need_no_file():
    catalog, theirs = load_catalog(), set(own_names())
    assert len(theirs) == 121
    assert theirs <= set(module("pyffish").variants())
    assert all(select_rules(catalog, name) for name in theirs if not catalog.get(VARIANT, name))
    for offer in catalog.deferred():
        assert catalog.find(VARIANT, offer.item.name).item.family


@pytest.mark.slow
def test_no_example_is_refused():
    assert not refusals(examples())
    assert len(agreed_examples()) == 143 - len(DISPUTED.split())


@pytest.mark.slow
@pytest.mark.parametrize("name", agreed_examples())
def test_every_example(name):
    compare_whole_game(example(name), name)


@pytest.mark.slow
@pytest.mark.parametrize("name", own_names())
def test_every_parent_and_built_in_variant(name):
    compare_whole_game(select_rules(_catalog(), built_in(name)._replace(name="heir")), name)


_catalog = cache(load_catalog)
