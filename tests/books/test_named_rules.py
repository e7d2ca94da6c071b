"""What anymove writes names its rules, and is not taken for that of other rules."""

import json

import chess
import chess.variant
import pytest

from anymove import AnymoveWarning, Book, NotationError, load_rules, random_positions
from tests.support.command import refusal, run

WRITERS = {
    "games": "play --max-plies 1 --format jsonl",
    "pgn": "play --max-plies 1",
    "positions": "positions --plies 1 --format jsonl",
    "epd": "positions --plies 1 --format epd",
}
every_format = pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)


@pytest.fixture
def write(tmp_path):
    def write(words):
        (path := tmp_path / "written").write_text(run(*words.split(), "--seed", 1).stdout)
        return path

    return write


@every_format
@pytest.mark.parametrize(
    ("flags", "rules", "cause"),
    [
        ("--variant atomic", {"variant": "atomic"}, "see --variant"),
        ("--condition atomic", {"conditions": ["atomic"]}, "read it with --condition atomic"),
    ],
)
def test_atomic_is_not_read_as_chess(write, writer, flags, rules, cause):
    path = write(f"{writer} {flags}")
    assert len(Book(load_rules(**rules), path)) == 1
    with pytest.raises(NotationError, match=f"line .*{cause}"):
        Book(load_rules(), path)


@every_format
def test_a_swap_that_is_not_selected_is_named(write, writer):
    path = write(f"{writer} --piece white.rook=betza:R4")
    assert len(Book(load_rules(pieces={"white.rook": "betza:R4"}), path)) == 1
    with pytest.warns(AnymoveWarning, match=r"read it with --piece white\.rook=betza:R4"):
        Book(load_rules(), path)


@every_format
@pytest.mark.parametrize("variant", ["chess", "atomic"])
@pytest.mark.parametrize("rights", ["KQkq", "-"])
def test_chess960_is_kept_where_the_fen_cannot_show_it(write, tmp_path, writer, variant, rights):
    fen = chess.STARTING_FEN.replace("KQkq", rights)
    (book := tmp_path / "book").write_text(json.dumps({"fen": fen, "chess960": True}))
    path = write(f"{writer.replace('plies 1', 'plies 0')} --variant {variant} --book {book}")
    (position,) = Book(load_rules(variant), path)
    assert (position.fen(), position.chess960) == (fen, True)


def test_a_game_ends_where_python_chess_says(write):
    path = write("play --variant atomic --from chess960 --format jsonl")
    game = json.loads(path.read_text())
    board = chess.variant.find_variant(game["variant"])(game["fen"], chess960=game["chess960"])
    for move in game["moves"]:
        board.push_uci(move)
    assert Book(load_rules("atomic"), path)[0].fen() == board.fen()


def test_a_game_is_refused_if_an_added_condition_leads_elsewhere(records):
    game = {"fen": chess.STARTING_FEN, "moves": "e4 d5 exd5", "result": "*", "variant": "KOTH"}
    with pytest.raises(NotationError, match="do not give the same men"):
        records(json.dumps(game), rules=load_rules("kingofthehill", conditions=["atomic"]))


def test_python_chess_reads_the_operations(write):
    path = write("positions chess960 --variant atomic --condition grid --format epd")
    operations = chess.Board(chess960=True).set_epd(path.read_text())
    names = {"variant": "atomic", "conditions": "grid", "chess960": "true"}
    assert operations == {"hmvc": 0, "fmvn": 1, **names}


def test_a_saved_suite_names_its_rules(tmp_path):
    (script := tmp_path / "none.py").write_text("def moves(fen):\n    return []\n")
    words = "check", "--function", f"{script}:moves", "--fen", "k7/8/8/8/8/8/8/KQ6 w - - 0 1"
    run(*words, "--variant", "atomic", "--save", suite := tmp_path / "suite", status=1)
    assert "1 passed" in run("perft", "--suite", suite, "--variant", "atomic").stdout
    assert "see --variant" in refusal("perft", "--suite", suite)


def test_a_pasted_line_is_held_against_the_rules_too():
    line = f'{chess.Board().epd()} conditions "atomic";'
    assert "--condition atomic" in refusal("moves", "--fen", line)


def test_a_condition_that_no_plugin_offers_is_a_warning(records):
    with pytest.warns(AnymoveWarning, match="--condition rainy"):
        records(f'{chess.Board().epd()} conditions "rainy";')


@pytest.mark.parametrize("form", ["epd", "jsonl"])
@pytest.mark.parametrize("variant", ["3check", "crazyhouse", "makruk", "seirawan", "shogi"])
def test_positions_are_read_back_equal(write, variant, form):
    rules = load_rules(variant)
    path = write(f"positions -n 5 --variant {variant} --format {form}")
    assert list(Book(rules, path)) == list(random_positions(rules, count=5, seed=1))
