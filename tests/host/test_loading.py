import json
import os
import sys
import zipfile
from importlib.metadata import EntryPoints, entry_points

import pytest

import anymove
from anymove import AnymoveWarning, OptionError, PluginError, load_rules
from anymove.host.finding import discovery
from tests.support.command import refusal, run
from tests.support.plugins import install, offering, write_plugin

WAZIR = """
def wazir(square, color):
    for step in (0, 1), (1, 0), (0, -1), (-1, 0):
        yield Ray(walk(square, step, limit=1))

@hookimpl
def anymove_move_generators():
    return [MoveGenerator("wazir", rays=wazir)]
"""
# With wazirs for knights, only the sixteen pawn moves are left.
WAZIR_MOVES = 16


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder on the import path, in which packages can be installed."""
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in "third", "mine", "aaa":
        sys.modules.pop(name, None)


def count(**options):
    return load_rules(pieces={"knight": "wazir"}, **options).position().perft(1)


def test_a_plugin_comes_by_path_or_module_name(site):
    path = write_plugin(site, WAZIR)
    assert count(plugins=[path]) == count(plugins=[str(path)]) == WAZIR_MOVES
    assert count(plugins=["mine"]) == count(plugins=["mine", path, path]) == WAZIR_MOVES


def test_a_plugin_comes_from_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("ANYMOVE_PLUGINS", f"{os.pathsep}{write_plugin(tmp_path, WAZIR)}")
    assert count() == WAZIR_MOVES


def test_a_plugin_comes_from_an_entry_point_and_changes_nothing_unselected(site):
    install(site, WAZIR)
    assert count() == WAZIR_MOVES
    assert load_rules().position().perft(1) == 20


def test_an_entry_point_may_be_in_an_egg(tmp_path):
    (egg := tmp_path / "third-1.0.egg").mkdir()
    install(egg, WAZIR)
    (egg / "third-1.0.dist-info").rename(egg / "EGG-INFO")
    result = run("perft", 1, "--piece", "knight=wazir", env={"PYTHONPATH": egg})
    assert result.stdout == f"Nodes searched: {WAZIR_MOVES}\n"


def test_an_entry_point_may_be_in_a_zip_file(tmp_path):
    install(tmp_path, WAZIR)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for path in files:
            archive.write(path, path.relative_to(tmp_path))
    result = run("perft", 1, "--piece", "knight=wazir", env={"PYTHONPATH": tmp_path / "all.zip"})
    assert result.stdout == f"Nodes searched: {WAZIR_MOVES}\n"


def test_a_plugin_file_may_import_its_neighbour_and_bear_any_name(tmp_path):
    write_plugin(tmp_path, WAZIR, "neighbour")
    path = write_plugin(tmp_path, "from neighbour import anymove_move_generators", "json")
    result = run("moves", "--json", "--plugin", path, "--piece", "knight=wazir")
    assert len(json.loads(result.stdout)["moves"]) == WAZIR_MOVES


LEAPER = """
from leaps import LEAP

@hookimpl
def anymove_move_generators():
    return [MoveGenerator("{name}", rays=lambda square, color: [Ray(walk(square, LEAP, 1))])]
"""


def leaper(folder, name, leap):
    folder.mkdir(exist_ok=True)
    (folder / "leaps.py").write_text(f"LEAP = {leap}")
    return write_plugin(folder, LEAPER.format(name=name))


@pytest.mark.parametrize("on_the_path", ["none", "one", "two"])
def test_each_plugin_gets_its_own_neighbour(tmp_path, on_the_path):
    one, two = leaper(tmp_path / "one", "one", (0, 2)), leaper(tmp_path / "two", "two", (0, 3))
    words = "--plugin", one, "--plugin", two, "--piece", "knight=one", "--piece", "rook=two"
    result = run("moves", "--json", *words, env={"PYTHONPATH": tmp_path / on_the_path})
    assert {"b1b3", "a1a4"} <= json.loads(result.stdout)["moves"].keys()


def test_positions_are_equal_under_one_plugin_but_not_under_two_of_one_name(tmp_path):
    def start(path):
        return load_rules(plugins=[path], pieces={"knight": "same"}).position()

    one, two = leaper(tmp_path / "one", "same", (0, 2)), leaper(tmp_path / "two", "same", (0, 3))
    before = start(one)
    assert len({before, start(one), start(two)}) == 2
    one.write_text(one.read_text().replace("LEAP, 1", "(1, 2), 1"))
    assert start(one) != before


def test_a_plugin_file_may_be_utf_16(tmp_path):
    path = write_plugin(tmp_path, WAZIR)
    path.write_text(path.read_text(), "utf-16")
    assert count(plugins=[path]) == WAZIR_MOVES


def test_writing_to_a_variant_changes_no_rules():
    rules = load_rules()
    rules.variant.pieces["n"] = "camel"
    assert rules.pieces["knight"] == load_rules().pieces["knight"] == "knight"
    assert not rules.swaps


def test_without_the_knight_plugin_the_rules_do_not_load(monkeypatch):
    kept = EntryPoints(point for point in entry_points(group="anymove") if point.name != "knight")
    monkeypatch.setattr(discovery, "entry_points", lambda: kept)
    with pytest.raises(PluginError, match='no plugin offers the move generator "knight"'):
        load_rules()
    assert load_rules(pieces={"knight": "plain-knight"}).position().perft(1) == 20


@pytest.mark.parametrize("body", ["1 / 0", WAZIR.replace('"wazir"', '"knight"')])
def test_a_broken_installed_plugin_that_nobody_selected_is_a_warning(site, body):
    install(site, body, "aaa")
    with pytest.warns(AnymoveWarning, match='plugin "aaa"'):
        assert load_rules().position().perft(1) == 20
    env = {"PYTHONPATH": site}
    assert "aaa.py" in json.loads(run("plugins", "--json", env=env).stdout)["failures"][0]
    assert "failed to load" in refusal("moves", "--piece", "knight=wazir", env=env)


def hook(result, name="anymove_move_generators"):
    return f"@hookimpl\ndef {name}():\n    return {result}\n"


BROKEN = {
    r"line 3\): failed to load: SyntaxError": "\n".join(["x = 1", "def ("]),
    r"line 2\): failed to load: ZeroDivisionError": "1 / 0",
    r"line 2\): failed to load: SystemExit: 3": "raise SystemExit(3)",
    r"line 2\): failed to load: ModuleNotFoundError": "import nothing_of_the_kind",
    r"line 4\): failed to load: KeyError": hook("{}[1]"),
    r'line 2\): there is no hook .* did you mean "anymove_variants"': hook("[]", "anymove_variant"),
    "is not marked with @anymove.hookimpl": "def anymove_variants(): return []",
    "offers nothing": "x = 1",
    "offers nothing: no hook": hook("[]"),
    'duplicate name: plugin "rook"': hook('[MoveGenerator("Rook", rays=print)]'),
    'duplicate name: plugin "mine"': hook('[MoveGenerator("a", rays=print)] * 2'),
    "must return a list": hook('MoveGenerator("a", rays=print)'),
    "in place of a MoveGenerator": hook("[print]"),
    "exactly one of rays= and targets=": hook('[MoveGenerator("a")]'),
    "needs a function": hook('[MoveGenerator("a", rays=3)]'),
    "one word": hook('[MoveGenerator("a b", rays=print)]'),
    "keyword of UCI": hook('[MovePicker("max", print)]', "anymove_move_pickers"),
    "bad start position": hook('[Variant("v", "8/8", {"k": "king"}, "")]', "anymove_variants"),
    "needs promotions": hook('[Variant("v", "", {"k": "king", "p": "pawn"})]', "anymove_variants"),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_plugin_is_named_with_its_file_and_cause(tmp_path, cause):
    path = write_plugin(tmp_path, BROKEN[cause])
    with pytest.raises(PluginError, match=cause) as raised:
        load_rules(plugins=[path])
    assert str(raised.value).startswith(f'plugin "mine" ({path}')


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pieces": {"knight": "camle"}}, 'no move generator "camle"; did you mean "camel"'),
        ({"pieces": {"knigth": "camel"}}, 'did you mean "knight"'),
        ({"variant": "amazone"}, 'did you mean "amazon"'),
        ({"variant": "amazon", "pieces": {"queen": "rook"}}, 'amazon has no slot "queen"'),
        ({"plugins": ["nowhere.py"]}, "no plugin file"),
        ({"plugins": ["no_such_module"]}, "no plugin module"),
        ({"plugins": ["."]}, "is a folder"),
    ],
)
def test_an_unknown_name_is_refused_with_the_nearest(options, cause):
    with pytest.raises((OptionError, PluginError), match=cause):
        load_rules(**options)


def test_a_variant_is_data_that_anyone_can_offer():
    duel = anymove.Variant("duel", "k7/8/8/8/8/8/8/KZ6 w - -", {"k": "king", "z": "zebra"}, "")
    rules = load_rules("duel", plugins=[offering(duel)], pieces={"z": "camel"})
    assert rules.position().san("b1c4") == "Zc4"


def test_plugins_lists_sources_selection_and_paths(tmp_path):
    words = "plugins", "--plugin", write_plugin(tmp_path, WAZIR), "--piece", "rook=plain-rook"
    listing = json.loads(run(*words, "--json").stdout)
    generators = {entry["name"]: entry for entry in listing["move_generators"]}
    assert generators["wazir"]["file"] == str(tmp_path / "mine.py")
    assert [generators[name]["selected"] for name in ("rook", "plain-rook")] == [False, True]
    assert [generators[name]["path"] for name in ("rook", "plain-rook")] == ["tables", "general"]
    assert "These rules take the general path" in run(*words).stdout
