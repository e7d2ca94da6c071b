"""The default run finds, shrinks and names each planted fault."""

import json
import shlex

import chess
import pytest

from anymove import OptionError
from anymove.testing import assert_agrees
from tests.support.command import refusal, run
from tests.support.plugins import write_plugin

PLUGIN = """
from anymove_plugins.pieces import plain
from anymove_plugins.pieces.{slot} import {slot} as rays

def targets(position, square):
    right = list(plain.{slot}(position, square))
    return {targets}

def bad_rays(square, color):
    right = list(rays(square, color))
    return {rays}

@hookimpl
def anymove_move_generators():
    return [MoveGenerator("bad-{slot}", {form})]
"""


def plant(folder, slot, rays=None, targets=None):
    form = "rays=bad_rays" if rays else "targets=targets"
    body = PLUGIN.format(slot=slot, rays=rays, targets=targets, form=form)
    return "--plugin", write_plugin(folder, body, slot), "--piece", f"{slot}=bad-{slot}"


def differences(*words):
    return json.loads(run("check", "--seed", 1, "--json", *words, status=1).stdout)["differences"]


FAULTS = {
    "one leap from one square": (
        "knight",
        {"rays": "right[:-1] if (square, color) == (31, 1) else right"},
        "missing",
        "h4g6",
    ),
    "wraps round the board": (
        "king",
        {"rays": "right + [Ray([32])] * (square == 31)"},
        "extra",
        "h4a5",
    ),
    "stops one square short": (
        "rook",
        {"rays": "[Ray(r.squares[:6]) for r in right]"},
        "missing",
        "",
    ),
    "slides through men": (
        "bishop",
        {"rays": "[Ray([at]) for r in right for at in r.squares] if square == 0 else right"},
        "extra",
        "a1",
    ),
    "cannot capture one way": (
        "queen",
        {"rays": "right[1:] + [right[0]._replace(capture=False)]"},
        "missing",
        "",
    ),
    "double step over a man": (
        "pawn",
        {"rays": "right + [Ray([square + 16], capture=False)] * (square == 9 and not color)"},
        "extra",
        "b2b4",
    ),
    "forgets en passant": (
        "pawn",
        {"targets": "[at for at in right if at != position.en_passant]"},
        "missing",
        "",
    ),
    "minds what it leaps over": (
        "knight",
        {"targets": "[] if square < 56 and position.piece_at(square + 8) else right"},
        "missing",
        "",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_once_shrunk_and_named(tmp_path, name):
    slot, code, side, prefix = FAULTS[name]
    (found,) = differences(*plant(tmp_path, slot, **code))
    board = chess.Board(found["fen"], chess960=found["chess960"])
    assert board.is_valid()
    assert len(board.piece_map()) <= 5
    assert found["pieces"] == [f"bad-{slot}"]
    assert found[side][0].startswith(prefix)
    for move in found["moves"]:
        board.push_uci(move)
    assert (found[side][0] in map(str, board.legal_moves)) == (side == "missing")
    assert found[side][0] in run(*shlex.split(found["command"])[1:], status=1).stdout


def test_the_guilty_generator_is_named_when_the_king_shows_the_symptom(tmp_path):
    plugin = plant(tmp_path, "knight", rays="right + [Ray(walk(square, (0, -2), 1), quiet=False)]")
    fen = "7k/pp6/8/8/1n6/8/6PP/K7 w - - 0 1"
    (found,) = differences(*plugin, "--piece", "king=plain-king", "--fen", fen)
    assert (found["missing"], found["pieces"]) == (["a1b2"], ["bad-knight"])
    assert found["fen"] == "7k/8/8/8/1n6/8/8/K7 w - - 0 1"


def test_two_faults_are_two_differences(tmp_path):
    plugins = (
        *plant(tmp_path, "rook", rays="right[1:]"),
        *plant(tmp_path, "bishop", rays="right[1:]"),
    )
    found = differences(*plugins, "-n", 400)
    assert sorted(each["pieces"] for each in found) == [["bad-bishop"], ["bad-rook"]]


def test_a_clean_run_says_what_it_covered():
    report = json.loads(run("check", "-n", 600, "--seed", 3, "--json").stdout)
    assert (report["positions"], report["seed"], report["differences"]) == (600, 3, [])
    assert all(
        report["covered"][key] for key in ("castlings", "en_passants", "promotions", "checks")
    )


def test_a_book_takes_the_place_of_the_drawn_positions(tmp_path):
    plugin = plant(tmp_path, "rook", targets="[] if position.fullmove_number == 777 else right")
    (book := tmp_path / "book").write_text("k7/8/8/8/8/8/8/K6R w - - 0 777")
    assert differences(*plugin, "-n", 3, "--book", book)[0]["pieces"] == ["bad-rook"]


def test_a_fairy_piece_gets_a_note_and_a_variant_a_refusal():
    assert (
        "differences are expected"
        in run("check", "-n", 99, "--piece", "knight=camel", status=1).stdout
    )
    assert "--engine" in refusal("check", "--variant", "amazon")


def test_from_pytest_it_is_one_call_with_the_same_report(tmp_path):
    path = plant(tmp_path, "rook", rays="right[1:]")[1]
    with pytest.raises(AssertionError, match=r"missing +\w{4}(.|\n)*generator +bad-rook"):
        assert_agrees(plugins=[path], pieces={"rook": "bad-rook"}, count=100)
    with pytest.raises(OptionError, match='nothing selects "bad-rook"'):
        assert_agrees(plugins=[path])


@pytest.mark.parametrize(
    ("target", "fault", "kind"),
    [
        ("anymove.testing.view.check_mark", lambda after: "", "san"),
        ("anymove.rules.outcome._is_insufficient", lambda state: False, "outcome"),
        ("anymove.rules.position.checkers", lambda state: [], "check"),
        ("anymove.rules.make_move.capture_en_passant", lambda state, pawn, skipped: state, "fen"),
    ],
)
def test_a_fault_in_the_core_shows_too(monkeypatch, rules, target, fault, kind):
    from anymove.testing import cross_validate

    monkeypatch.setattr(target, fault)
    fens = {
        "san": "k7/8/8/8/8/8/8/1R5K w - -",
        "outcome": "k7/8/8/8/8/8/8/7K w - -",
        "check": "k7/8/8/8/8/8/8/r6K w - -",
        "fen": "k7/8/8/3pP3/8/8/8/7K w - d6",
    }
    assert [each.kind for each in cross_validate(rules, fen=fens[kind]).differences] == [kind]
