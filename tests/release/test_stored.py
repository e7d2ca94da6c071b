"""What users stored with a release still opens. The files in `stored` were written by e11d5ca."""

import json
import shutil
from pathlib import Path

import chess.pgn
import chess.variant
import pytest

from anymove import Book, load_rules
from tests.support.command import run

STORED = Path(__file__).with_name("stored")


def games_in(name):
    with (STORED / name).open() as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


@pytest.mark.parametrize(
    ("name", "variant", "conditions"),
    [
        ("crazyhouse.pgn", "crazyhouse", ["kingofthehill"]),
        ("three-check.pgn", "3check", []),
        ("chess960.pgn", "chess", []),
    ],
)
def test_games_end_where_python_chess_says(name, variant, conditions):
    book = Book(load_rules(variant, conditions=conditions), STORED / name)
    assert [end.fen() for end in book] == [game.end().board().fen() for game in games_in(name)]


def test_a_game_with_a_swap_in_chess960():
    (end,) = Book(load_rules("atomic", pieces={"white.knight": "mao"}), STORED / "atomic960.pgn")
    assert (end.ply, end.chess960) == (40, True)


def test_positions_keep_their_pockets_marks_and_counters():
    fens = (STORED / "crazyhouse.fen").read_text().splitlines()
    assert [
        each.fen() for each in Book(load_rules("crazyhouse"), STORED / "crazyhouse.fen")
    ] == fens
    lines = (STORED / "three-check.epd").read_text().splitlines()
    book = Book(load_rules("3check"), STORED / "three-check.epd")
    assert [each.fen() for each in book] == [
        line.replace("hmvc ", "").replace("fmvn ", "").replace(";", "") for line in lines
    ]


def test_the_entry_for_cute_chess_keeps_its_options_and_variants(tmp_path):
    file = Path(shutil.copy(STORED / "engines.json", tmp_path))
    (before,) = json.loads(file.read_text())
    run("setup", "--cutechess", file)
    (after,) = json.loads(file.read_text())
    old, new = ({(o["name"], o["value"]) for o in entry["options"]} for entry in (before, after))
    assert (
        new >= old >= {("Delay", 250), ("Conditions", "atomic"), ("Pieces", "knight=plain-knight")}
    )
    assert set(after["variants"]) >= set(before["variants"])


@pytest.mark.parametrize("variant", ["asean", "janggi", "judkins", "sittuyin"])
def test_games_on_other_boards_end_at_the_fen_that_was_stored(variant):
    """These two files were written by f5a14df. A count may have been corrected since."""
    rules = load_rules(variant)
    (end,), (stored,) = (Book(rules, STORED / f"{variant}.{kind}") for kind in ("pgn", "fen"))
    assert (end.men(), end.ply) == (stored.men(), stored.ply)
    assert stored.fen() == (STORED / f"{variant}.fen").read_text().strip()
