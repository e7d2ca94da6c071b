import os

import chess
import chess.variant
import pytest

from anymove.uci.options import OPTIONS
from tests.support.client import Client, bestmoves, errors
from tests.support.plugins import write_plugin

PLUGIN = """
@hookimpl
def anymove_move_generators():
    return [MoveGenerator("lame", rays=lambda square, color: [])]
"""


def move_count(client):
    client.send("go perft 1")
    return int(client.until("Nodes searched")[-1].split()[-1])


def test_no_declaration_holds_a_word_at_which_clients_cut(client):
    lines = [line for line in client.ask("uci") if line.startswith("option")]
    assert len(lines) == len(OPTIONS) - 1  # Only UCCI has usemillisec.
    for line in lines:
        keywords = [w for w in line.split() if w in ("name", "type", "default", "min", "max")]
        assert " ".join(keywords) in ("name type default", "name type default min max")
        assert "var var" not in line
        assert "fischerandom" not in line


def test_lichess_bots_stock_settings_are_accepted(client):
    options = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/"}
    assert client.set(**options, UCI_ShowWDL="true", Plugins="<empty>", Pieces="") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name Seed value -1", "from 0 to 2147483647"),
        ("name Seed value 2147483648", "from 0 to 2147483647"),
        ("name Delay value \u0663", "Delay must be"),
        ("name Ponder value yes", "true or false"),
        ("name Sead value 1", 'did you mean "seed"'),
        ("", "needs"),
    ],
)
def test_a_bad_value_is_reported_and_changes_nothing(client, line, cause):
    def moves():
        return [client.move(f"startpos moves {first}") for first in ("", "e2e4", "g1f3 g8f6")]

    client.set(Seed=5)
    before = moves()
    (error,) = errors(client.ask(f"setoption {line}"))
    assert cause in error
    assert moves() == before


def test_pieces_that_cannot_be_had_stop_play_until_they_can(client, tmp_path):
    assert "no move generator" in errors(client.set(Pieces="knight=lame"))[0]
    assert bestmoves(client.ask("go")) == ["0000"]
    (folder := tmp_path / "my  plugins").mkdir()
    assert client.set(Plugins=write_plugin(folder, PLUGIN)) == []
    assert move_count(client) == 16


def test_a_combo_may_come_before_its_plugin(client, tmp_path):
    assert client.set(KNIGHT="lame", plugins=write_plugin(tmp_path, PLUGIN)) == []
    assert move_count(client) == 16


def test_pieces_wins_over_the_combos(client):
    client.set(Knight="rook")
    assert move_count(client) == 16
    client.set(Pieces="knight=standard")
    assert move_count(client) == 20


def test_a_mended_plugin_loads_when_it_is_named_again(client, tmp_path):
    assert "line 2" in errors(client.set(Plugins=write_plugin(tmp_path, "1 / 0")))[0]
    assert client.set(Plugins=write_plugin(tmp_path, PLUGIN), Knight="lame") == []


def test_the_variant_applies_to_a_position_that_came_first(client):
    client.ask("position startpos moves e2e4 e7e5")
    client.set(UCI_Variant="amazon", Queen="plain-queen")
    assert "Fen: rnbakbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBAKBNR w KQkq - 0 2" in client.ask("d")


def test_the_command_line_presets_the_options(tmp_path):
    with Client(
        "uci", "--plugin", write_plugin(tmp_path, PLUGIN), "--piece", "knight=lame"
    ) as client:
        assert any("name Knight type combo default lame " in line for line in client.ask("uci"))
        assert move_count(client) == 16


def test_pieces_takes_betza_notation_and_one_colour(client):
    # From b1 it leaps to b3 as a dabbaba and to d3 as an alfil.
    client.set(Pieces="knight=betza:WAD")
    assert move_count(client) == 16 + 2 * 2
    client.set(Pieces="white.knight=camel, black.queen=amazon")
    assert client.move(go="searchmoves b1c3 b1c4") == "b1c4"
    assert client.move("startpos moves b1c4", "searchmoves b8c5 b8c6") == "b8c6"
    assert client.move("startpos moves b1c4", "searchmoves d8e6") == "d8e6"
    assert '"X"' in errors(client.set(Pieces="knight=betza:WX"))[0]


def test_conditions_are_added_to_the_variant(client):
    client.ask("position startpos moves e2e4 d7d5")
    for value in "forced-capture atomic", "Forced-Capture,atomic", " forced-capture , atomic":
        assert client.set(Conditions=value) == []
        assert move_count(client) == 1
    board = chess.variant.AtomicBoard()
    for move in "e2e4", "d7d5", "e4d5":
        board.push_uci(move)
    assert f"Fen: {board.fen()}" in client.ask("position startpos moves e2e4 d7d5 e4d5", "d")
    client.set(Conditions="<empty>")
    assert client.move("startpos moves e2e4 d7d5", "searchmoves a2a3") == "a2a3"


@pytest.mark.parametrize(
    ("name", "good", "bad", "cause"),
    [
        ("UCI_Variant", "atomic", "nonesuch", 'no variant "nonesuch"'),
        ("UCI_Chess960", "true", "yes", "true or false"),
        ("Conditions", "atomic", "atomik", 'did you mean "atomic"'),
        ("Knight", "camel", "camle", 'did you mean "camel"'),
        ("Knight", "camel", "betza:X", '"X"'),
        ("Picker", "piece-first", "uniforn", 'did you mean "uniform"'),
        ("Plugins", "<empty>", "nowhere.py", "no plugin file"),
        ("VariantPath", "<empty>", "nowhere.ini", "nowhere.ini"),
    ],
)
def test_rules_that_cannot_be_had_stop_play_until_they_are_mended(client, name, good, bad, cause):
    client.set(**{name: good})
    assert client.move() != "0000"
    assert cause in errors(client.set(**{name: bad}))[0]
    for _ in range(2):
        lines = client.ask("ucinewgame", "position startpos", "go")
        (error,) = errors(lines)
        assert cause in error
        assert bestmoves(lines) == ["0000"]
    assert client.set(**{name: good}) == []
    assert client.move() != "0000"


def test_fischerandom_is_chess960(client):
    assert client.set(UCI_Variant="fischerandom") == []
    assert client.move("fen 4k3/8/8/8/8/8/8/1K4R1 w K - 0 1", "searchmoves b1g1") == "b1g1"
    assert client.move("fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1", "searchmoves e1g1") == "e1h1"


def test_the_command_line_presets_conditions_and_betza_notation():
    words = "uci --variant atomic --condition forced-capture --piece rook=betza:R2"
    with Client(*words.split()) as client:
        declared = client.ask("uci", "position startpos moves e2e4 d7d5")
        assert "option name Conditions type string default forced-capture" in declared
        assert "option name Pieces type string default rook=betza:R2" in declared
        assert move_count(client) == 1


def test_a_path_may_be_utf_8_latin_1_or_escaped(client, tmp_path):
    for name, spelling in [
        ("Jos\u00e9", b"Jos\xc3\xa9"),
        ("Ren\u00e9e", b"Ren\xe9e"),
        ("\u042f 1", b"%D0%AF%201"),
        ("100%25", b"100%25"),
    ]:
        (folder := tmp_path / name).mkdir()
        path = os.fsencode(write_plugin(folder, PLUGIN)).replace(name.encode(), spelling)
        assert client.ask(b"setoption name Plugins value " + path) == []
        assert client.set(Knight="lame") == []
        assert move_count(client) == 16
