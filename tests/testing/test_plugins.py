"""A check against python-chess finds, shrinks and names each fault that is planted in a plugin."""

import pytest

from anymove import AnymoveWarning, MoveGenerator, OptionError, load_rules
from anymove.testing import assert_agrees
from anymove_plugins.pieces import plain
from tests.support.command import refusal
from tests.support.plugins import offering, write_plugin
from tests.support.subjects import assert_shows, check, rerun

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


def plant(folder, slot, rays=None, targets=None, name=None):
    form = "rays=bad_rays" if rays else "targets=targets"
    body = PLUGIN.format(slot=slot, rays=rays, targets=targets, form=form)
    return write_plugin(folder, body, name or slot)


def planted(folder, slot, **code):
    return load_rules(plugins=[plant(folder, slot, **code)], pieces={slot: f"bad-{slot}"})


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
        {"rays": "[Ray([at]) for r in right for at in r.squares] if square < 32 else right"},
        "extra",
        "",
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


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_found_once_shrunk_and_named(check_here, tmp_path, name):
    slot, code, side, prefix = FAULTS[name]
    rules = planted(tmp_path, slot, **code)
    # A fault on one square may need the whole sweep, so a short run is tried first.
    reports = (check_here(rules, count=count, seed=1) for count in (120, 250, None))
    (found,) = next(report.differences for report in reports if side in str(report).split())
    assert_shows(found, side)
    assert found.pieces == (f"bad-{slot}",)
    assert getattr(found, side)[0].startswith(prefix)


@pytest.mark.slow
def test_the_guilty_generator_is_named_when_the_king_shows_the_symptom(tmp_path):
    rays = "right + [Ray(walk(square, (0, -2), 1), quiet=False)]"
    plant(tmp_path, "knight", rays=rays, name="-x")
    words = "--plugin", "./-x.py", "--piece", "knight=bad-knight", "--piece", "king=plain-king"
    fen = "7k/pp6/8/8/1n6/8/6PP/K7 w - - 0 1"
    (found,) = check(*words, "--fen", fen, cwd=tmp_path)["differences"]
    assert (found["missing"], found["pieces"]) == (["a1b2"], ["bad-knight"])
    assert found["fen"] == "7k/8/8/8/1n6/8/8/K7 w - - 0 1"
    assert "a1b2" in rerun(found["command"], cwd=tmp_path)


def test_two_faults_are_two_differences(check_here, tmp_path):
    plugins = [plant(tmp_path, slot, rays="right[1:]") for slot in ("rook", "bishop")]
    rules = load_rules(plugins=plugins, pieces={"rook": "bad-rook", "bishop": "bad-bishop"})
    found = check_here(rules, count=100).differences
    assert sorted(each.pieces for each in found) == [("bad-bishop",), ("bad-rook",)]


def test_a_book_is_checked_too(check_here, tmp_path):
    rules = planted(tmp_path, "rook", targets="[] if position.fullmove_number == 777 else right")
    (book := tmp_path / "book").write_text("k7/8/8/8/8/8/8/K6R w - - 0 777")
    assert check_here(rules, count=3, book=book).differences[0].pieces == ("bad-rook",)


def test_a_fairy_piece_gets_a_note_and_a_fairy_variant_a_refusal(check_here):
    report = check_here(load_rules(pieces={"knight": "camel"}), count=50)
    assert "differences are expected" in str(report)
    assert "--engine" in refusal("check", "--variant", "amazon")


def test_a_generator_that_reads_the_fen_gets_a_note_on_material_draws(check_here):
    knight = MoveGenerator(
        "reader", targets=lambda at, square: at.fen() and plain.knight(at, square)
    )
    report = check_here(load_rules(pieces={"knight": knight}), fen="k7/8/8/8/8/8/8/KN6 w - -")
    assert not report.differences
    assert "no material draw" in report.notes[0]


def test_from_pytest_it_is_one_call_with_the_same_report(tmp_path):
    path = plant(tmp_path, "rook", rays="right[1:]")
    with pytest.raises(AssertionError, match=r"(?s)missing +\w{4}.*generator +bad-rook.*reproduce"):
        assert_agrees(plugins=[path], pieces={"rook": "bad-rook"}, count=50)


@pytest.mark.parametrize("pieces", [{}, {"knight": "plain-knight"}])
def test_a_wrong_generator_that_nothing_selects_does_not_pass(tmp_path, pieces):
    path = plant(tmp_path, "rook", rays="right[1:]")
    with pytest.raises(OptionError, match='nothing selects "bad-rook"'):
        assert_agrees(plugins=[path], pieces=pieces, count=10)


@pytest.mark.slow
def test_the_generators_of_one_plugin_can_be_tested_one_by_one():
    rook, bishop = (
        MoveGenerator(f"my-{f.__name__}", targets=f) for f in (plain.rook, plain.bishop)
    )
    options = {"pieces": {"rook": "my-rook"}, "count": 10}
    assert_agrees(plugins=[offering(rook, bishop)], **options)
    with pytest.warns(AnymoveWarning, match='nothing selects "statue"'):
        assert_agrees(plugins=[offering(rook, MoveGenerator("statue", lambda *_: []))], **options)


@pytest.mark.parametrize(
    ("method", "fault", "kind", "fen"),
    [
        ("san", lambda position, move: "?", "san", "k7/8/8/8/8/8/8/1R5K w - -"),
        ("outcome", lambda position: None, "outcome", "k7/8/8/8/8/8/8/7K w - -"),
        ("checkers", lambda position: (), "check", "k7/8/8/8/8/8/8/r6K w - -"),
        ("claim", lambda position: None, "claim", "k7/8/8/8/8/8/8/1R5K w - - 100 90"),
        ("play", lambda position, move: position.pass_turn(), "fen", "k7/8/8/8/8/8/8/1R5K w - -"),
    ],
)
def test_a_fault_in_the_core_shows_too(monkeypatch, check_here, method, fault, kind, fen):
    monkeypatch.setattr(f"anymove.Position.{method}", fault)
    assert [each.kind for each in check_here(fen=fen).differences] == [kind]
