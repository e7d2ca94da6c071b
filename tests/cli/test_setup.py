import json
import os

import pytest

from tests.support.client import Client, errors
from tests.support.command import ANYMOVE, refusal, run
from tests.support.plugins import write_plugin

PLUGIN = """
@hookimpl
def anymove_variants():
    return [Variant("makruk", "4k3/8/8/8/8/8/8/K7 w - - 0 1", {"k": "king"}, "")]

@hookimpl
def anymove_move_pickers():
    return [MovePicker("first", lambda position, moves, rng: moves[0])]
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "engines.json"


def setup(file, *words):
    """Our entry, its options by name, and the warnings."""
    warnings = run("setup", "--cutechess", file, *words).stderr
    (entry,) = json.loads(file.read_text("ascii"))
    return entry, {option["name"]: option for option in entry["options"]}, warnings


def text_option(name, value):
    return {"name": name, "type": "text", "value": value, "default": "", "alias": ""}


def assert_the_plugin_plays(entry):
    """Start the engine as Cute Chess does: init strings, `uci`, options, all in Latin-1."""
    options = [f"setoption name {o['name']} value {o['value']}" for o in entry["options"]]
    with Client() as client:
        lines = [*entry["initStrings"], "uci", *options]
        said = client.ask(*(line.encode("latin-1", "replace") for line in lines))
        assert not errors(said)
        assert any("name UCI_Variant" in line and " var makruk" in line for line in said)
        assert any("name Picker" in line and " var first" in line for line in said)
        client.set(UCI_Variant="makruk")
        assert client.move() in ("a1a2", "a1b1", "a1b2")


def test_setup_prints_the_executable():
    assert f"\n  {ANYMOVE}\n" in run("setup").stdout


def test_setup_adds_and_updates_our_entry_and_keeps_the_rest(tmp_path):
    other = {"name": "Müller", "command": "x", "options": [{"name": "Hash", "value": 1}]}
    (path := tmp_path / "engines.json").write_text(json.dumps([other]), encoding="utf-8-sig")
    run("setup", "--cutechess", path)
    engines = json.loads(path.read_bytes())
    engines[1].update(command="moved", ponder=True)
    path.write_text(json.dumps(engines))
    run("setup", "--cutechess", path)
    kept, ours = json.loads(path.read_bytes())
    assert (kept, ours["command"], ours["protocol"], ours["ponder"]) == (
        other,
        ANYMOVE,
        "uci",
        True,
    )
    assert {"standard", "fischerandom", "amazon"} <= set(ours["variants"])
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "content", [b"[{", b'{"name": "x"}', b"[1]", b"\xff", b"[" * 100_000], ids=range(5)
)
def test_setup_leaves_a_file_that_it_cannot_parse_untouched(tmp_path, content):
    (path := tmp_path / "engines.json").write_bytes(content)
    assert "left untouched" in refusal("setup", "--cutechess", path)
    assert path.read_bytes() == content


def test_the_options_are_stored_as_the_engine_declares_them(file):
    entry, options, warnings = setup(file)
    declared = set()
    for name, option in options.items():
        kind = option["type"].replace("text", "string")
        default = json.dumps(option["default"]).strip('"') or "<empty>"
        bounds = f" min {option['min']} max {option['max']}" if kind == "spin" else ""
        choices = "".join(f" var {choice}" for choice in option.get("choices", ()))
        declared.add(f"option name {name} type {kind} default {default}{bounds}{choices}")
        assert option["value"] == option["default"]
    lines = run(stdin="uci").stdout.splitlines()
    hidden = "option name UCI_", "option name Ponder", "id ", "uciok"
    assert declared == {line for line in lines if not line.startswith(hidden)}
    assert {"standard", "fischerandom", "crazyhouse", "twokings"} <= set(entry["variants"])
    assert warnings == ""


def test_what_the_user_has_set_is_kept(file):
    foreign = text_option("Mood", "calm")
    options = [
        {"name": "Delay", "type": "spin", "value": 400, "default": 0, "min": 0, "max": 9999},
        text_option("Picker", "piece-first"),
        text_option("Pieces", "<empty>"),
        text_option("Hash", "lots"),
        foreign,
    ]
    init = ["debug on", "setoption name Seed value 7", "setoption name Delay value 1"]
    file.write_text(json.dumps([{"name": "anymove", "options": options, "initStrings": init}]))
    entry, options, warnings = setup(file)
    values = [options[name]["value"] for name in ("Delay", "Picker", "Seed", "Pieces", "Hash")]
    assert values == [400, "piece-first", 7, "", 16]
    assert (options["Mood"], entry["initStrings"]) == (foreign, init)
    assert "Hash must be" in warnings


def test_a_plugin_under_any_path_is_loaded_before_uci_is_answered(file, tmp_path):
    (folder := tmp_path / f"Jos\u00e9 \u0418\u0432\u0430\u043d 100%41 a{os.pathsep}b").mkdir()
    entry, options, warnings = setup(file, "--plugin", write_plugin(folder, PLUGIN))
    assert "makruk" in entry["variants"]
    assert "first" in options["Picker"]["choices"]
    assert options["Plugins"]["default"] == options["Plugins"]["value"]
    assert_the_plugin_plays(entry)
    assert setup(file) == (entry, options, warnings)
    assert warnings == ""


def test_an_entry_of_the_first_release_is_updated_whole(file, tmp_path):
    (folder := tmp_path / "\u0418\u0432\u0430\u043d").mkdir()
    plugin = write_plugin(folder, PLUGIN)
    options = [text_option("Plugins", str(plugin)), text_option("Pieces", "king=plain-king")]
    old = {"name": "anymove", "variants": ["standard"], "options": options}
    file.write_text(json.dumps([old], ensure_ascii=False), encoding="utf-8")
    entry, options, warnings = setup(file)
    assert (options["Pieces"]["value"], options["Delay"]["value"]) == ("king=plain-king", 0)
    assert {"makruk", "atomic"} <= set(entry["variants"])
    assert warnings == ""
    assert_the_plugin_plays(entry)

    plugin.unlink()
    _, later, warnings = setup(file)
    assert later["Plugins"] == options["Plugins"]
    assert "no plugin file" in warnings


@pytest.mark.parametrize(
    ("flag", "option", "value", "advice"),
    [
        ("--piece", "Pieces", "knight=camel", '"anymove watch"'),
        ("--piece", "Pieces", "queen=betza:RN", 'variant "almost"'),
        ("--condition", "Conditions", "atomic", 'variant "atomic"'),
    ],
)
def test_rules_that_cute_chess_cannot_referee_get_a_warning(file, flag, option, value, advice):
    _, options, warnings = setup(file, flag, value)
    assert options[option]["value"] == value
    assert f'with "{value}" anymove will forfeit' in warnings
    assert advice in warnings


def test_the_standard_piece_undoes_a_stored_swap(file):
    file.write_text(json.dumps([{"name": "anymove", "options": [text_option("Pieces", "n=mao")]}]))
    _, options, warnings = setup(file, "--piece", "knight=standard")
    assert (options["Pieces"]["value"], warnings) == ("", "")


def test_flags_that_have_no_effect_are_named(file):
    warnings = setup(file, "--variant", "atomic", "--chess960")[2]
    assert "--variant is ignored" in warnings
    assert "--chess960 is ignored" in warnings
    assert "--piece is ignored without" in run("setup", "--piece", "knight=camel").stderr
