import json
import shlex
import subprocess
import sys

import pytest

from anymove.cli.dispatch import COMMANDS
from tests.support.command import refusal, run

KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"


@pytest.mark.slow
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_an_example_that_works(tmp_path, command):
    (tmp_path / "counts.epd").write_text(f"{KINGS} ;D1 5")
    examples = run(*command.split(), "--help").stdout.rpartition("\nexample")[2].splitlines()[1:]
    assert examples
    if command not in ("watch", "check"):  # One never ends, and the other has tests of its own.
        for example in examples:
            words = shlex.split(example.rpartition("| ")[2])[1:]
            env = {"XDG_CONFIG_HOME": tmp_path, "APPDATA": tmp_path}
            assert run(*words, stdin="go\n", cwd=tmp_path, env=env).stdout


def test_python_m_is_the_same_command():
    result = subprocess.run([sys.executable, "-m", "anymove", "perft", "2"], capture_output=True)
    assert result.stdout == b"Nodes searched: 400\n"


def test_moves_shows_the_board_and_how_the_game_stands():
    text = run("moves", "1.f3 e5", "g2g4", "Qh4#").stdout
    assert "4 . . . . . . P q" in text
    assert "0-1 by checkmate" in text
    assert "g1f3  Nf3" in run("moves").stdout


def test_divide_comes_before_the_total():
    lines = run("perft", 2, "--divide", "--fen", KINGS).stdout.splitlines()
    assert lines == [
        "e1d1: 5",
        "e1f1: 5",
        "e1d2: 5",
        "e1e2: 5",
        "e1f2: 5",
        "",
        "Nodes searched: 25",
    ]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_suite_counts_positions_and_names_the_line_that_fails(jobs):
    suite = (
        f"{KINGS} ;D1 5 ;D2 25\n{KINGS}; D1 5; D2 26\n{KINGS} ;D3 170\nid a\nepd {KINGS}\nperft 1 5"
    )
    result = run("perft", 2, "--suite", "-", "--jobs", jobs, stdin=suite, status=1)
    first, *_, skipped, verdict = result.stdout.splitlines()
    assert first == "standard input, line 2: depth 2 gives 25, expected 26"
    assert (skipped.split(",")[0], verdict) == ("1 skipped", "2 passed, 1 failed")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_record_does_not_hide_the_failures_before_it(jobs):
    suite = f"{KINGS} ;D1 6\n{KINGS} ;D1 5\nnonsense"
    result = run("perft", "--suite", "-", "--jobs", jobs, stdin=suite, status=2)
    assert "line 1: depth 1 gives 5" in result.stdout
    assert "line 3" in result.stderr


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        ("perft 1 --suite -", f"{KINGS} ;D2 25", "nothing was checked"),
        ("perft --suite -", f"{KINGS} ;D1 five", 'line 1: the count at depth 1 is "five"'),
        ("perft 65", "", "from 0 to 64"),
        ("perft \u0663", "", "from 0 to 64"),
        ("perft", "", "give a DEPTH"),
        ("pefrt", "", 'did you mean "perft"'),
        ("--chess960 moves", "", "options follow the command"),
        ("moves e5", "", 'illegal move "e5"'),
        ("moves --piece camel", "", "SLOT=NAME"),
        ("moves --piece pawn=nightrider", "", "start position of chess with pawn=nightrider"),
        ("moves --fen=", "", "no placement"),
        ("positions scater", "", 'did you mean "scatter"'),
        ("positions -n -1", "", "-n must be"),
        ("play --fen x --from scatter", "", "only one"),
        ("play --json", "", "--format summary"),
        ("play --format " + "x" * 5000, "", "invalid choice"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_one_short_message_and_status_2(words, stdin, cause):
    message = refusal(*words.split(), stdin=stdin).splitlines()[-1]
    assert cause in message
    assert len(message) < 300


def test_a_warning_goes_to_standard_error():
    result = run("moves", "--json", "--fen", KINGS.replace("w -", "w K"))
    assert json.loads(result.stdout)["fen"] == KINGS
    assert result.stderr.startswith("anymove: warning: dropped the castling right K")


def test_a_piece_is_shown_on_the_board_of_the_variant():
    lines = run("plugins", "rook", "--variant", "capablanca").stdout.splitlines()
    assert "4 . . . F @ * * X . ." in lines


def test_long_moves_keep_their_columns_apart():
    fen = "k9/10/10/10/10/10/10/10/10/K8R w - - 0 1"
    words = run("moves", "--variant", "grand", "--fen", fen).stdout.partition("moves:")[2].split()
    assert dict(zip(words[::2], words[1::2], strict=True))["j1j10"] == "Rj10+"


def test_variants_are_listed_by_family():
    sections = [part.splitlines() for part in run("plugins").stdout.split("\n\n")]
    names = {lines[0]: [line[3:].split()[0] for line in lines[1:]] for lines in sections}
    assert {"minishogi", "shogi"} <= set(names["Variants: Shogi"])
    assert "makruk" not in names["Variants: Shogi"]
    for flag in "--variant", "--condition":
        assert '"zzz"; "anymove plugins" lists all' in refusal("moves", flag, "zzz")
