import json
import subprocess

import chess
import pytest

import anymove
from anymove import OptionError, random_positions
from anymove.play import positions
from tests.support.command import refusal, run
from tests.support.outside import program
from tests.support.plugins import write_plugin


def mates_in_one(board):
    return any(board.san(move).endswith("#") for move in board.legal_moves)


FILTERS = {
    "playable": lambda board: not board.is_game_over(),
    "quiet": lambda board: not (board.is_check() or any(board.generate_legal_captures())),
    "check": chess.Board.is_check,
    "checkmate": chess.Board.is_checkmate,
    "stalemate": chess.Board.is_stalemate,
    "mate-in-one": mates_in_one,
}


@pytest.mark.parametrize("where", FILTERS)
def test_where_keeps_only_its_kind(rules, where):
    drawn = random_positions(rules, "scatter", count=10, seed=1, where=where, material="KQRvK")
    assert [FILTERS[where](chess.Board(position.fen())) for position in drawn] == [True] * 10


def test_a_hopeless_request_gives_up_and_says_why(rules, monkeypatch):
    monkeypatch.setattr(positions, "_PATIENCE_SECONDS", 0.2)
    with pytest.raises(OptionError, match=r'gave up: none of .* "checkmate"'):
        next(random_positions(rules, "scatter", material="KQvK", turn="w", where="checkmate"))
    monkeypatch.undo()
    with pytest.raises(OptionError, match="impossible: this material"):
        next(random_positions(rules, "scatter", material="KvK", where="checkmate"))
    with pytest.raises(OptionError, match="has no check"):
        random_positions(anymove.load_rules("geometric"), where="check")


@pytest.mark.slow
def test_unique_is_the_same_for_any_number_of_jobs():
    words = "positions", "--plies", 1, "--unique", "--seed", 1, "-n", 20
    lines = run(*words).stdout.splitlines()
    assert len(set(lines)) == 20
    assert run(*words, "--jobs", 2).stdout.splitlines() == lines


def test_every_format_holds_the_same_positions(rules):
    words = "positions", "-n", 5, "--seed", 1, "--format"
    fens = [position.fen() for position in random_positions(rules, count=5, seed=1, jobs=2)]
    assert run(*words, "fen").stdout.splitlines() == fens
    assert [
        chess.Board.from_epd(line)[0].fen() for line in run(*words, "epd").stdout.splitlines()
    ] == fens
    assert [json.loads(line)["fen"] for line in run(*words, "jsonl").stdout.splitlines()] == fens
    assert run(*words, "board").stdout.count("♔") == 5
    assert run(*words, "board", env={"PYTHONIOENCODING": "cp1252"}).stdout.isascii()


def test_a_drawn_seed_is_reported_and_repeats_the_run():
    first = run("positions", "-n", 3)
    assert run("positions", "-n", 3, "--seed", first.stderr.split()[-1]).stdout == first.stdout


THIRD_PARTY = '''
from pathlib import Path

def lone(rules, king_file: int = 0, black: bool = False, letter="r", note: Path | None = None):
    """Kings and one more man."""
    if letter == "k":
        raise ValueError("one king is enough")

    def draw(rng):
        men = {king_file: Piece(Color.WHITE, "k"), 63: Piece(Color.BLACK, "k")}
        men[8 + rng.below(7)] = Piece(Color.WHITE, letter)
        return rules.position(Setup(men, Color.BLACK if black else Color.WHITE))

    return draw

@hookimpl
def anymove_position_generators():
    return [PositionGenerator("lone", lone), PositionGenerator("bad", lambda rules: lambda rng: 1)]
'''


@pytest.mark.slow
def test_a_third_partys_generator_gets_flags_help_and_jobs(tmp_path):
    plugin = "--plugin", write_plugin(tmp_path, THIRD_PARTY)
    words = "positions", *plugin, "--king-file", 2, "lone", "--black", "--letter", "n", "--seed", 1
    fens = run(*words, "-n", 9, "--jobs", 2).stdout
    assert fens == run(*words, "-n", 9).stdout
    assert fens.count("/2K5 b ") == fens.count("N") == 9
    help_text = run("positions", "lone", *plugin, "--help").stdout
    assert all(part in help_text for part in ("Kings and one more man.", "--king-file", "--note"))
    assert "one king is enough" in refusal("positions", "lone", *plugin, "--letter", "k")
    assert "in place of a Position" in refusal("positions", "bad", *plugin)


@pytest.mark.slow
@pytest.mark.parametrize("generator", ["scatter", "playout", "chess960", "tricky", "plausible"])
def test_stockfish_accepts_the_positions(rules, generator):
    drawn = list(random_positions(rules, generator, count=50, seed=1))
    script = "".join(f"position fen {position.fen()}\ngo perft 1\n" for position in drawn)
    script = script.replace(
        "go perft 1\n", "go perft 1\nucinewgame\n"
    )  # Which waits for the count.
    option = "setoption name UCI_Chess960 value true\n" * (generator == "chess960")
    said = subprocess.run(
        [program("stockfish")], input=option + script, capture_output=True, text=True
    )
    counts = [
        int(line.split()[-1]) for line in said.stdout.splitlines() if line.startswith("Nodes")
    ]
    assert counts == [position.perft(1) for position in drawn]


def test_perft_is_the_same_for_any_number_of_jobs(rules):
    position = rules.position("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -")
    assert anymove.perft(position, 5, jobs=2, backend="python") == 674_624
    assert anymove.perft(position, 0) == 1
