"""An engine connects with no flag, and output that is not understood is never a verdict."""

import re

import pytest

from anymove import OptionError
from anymove.testing import assert_agrees
from anymove.testing.subjects.perft_table import learn_layout
from tests.support.command import ANYMOVE, refusal
from tests.support.outside import program
from tests.support.subjects import faulty, python

PROMOTIONS = "8/P7/8/8/8/k7/8/K7 w - -"
STALEMATE = "7k/5Q2/6K1/8/8/8/8/8 b - -"
MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w - -"
CASTLINGS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
COMMANDS = {
    "go perft N": [
        "stockfish",
        "stderr",
        "new-game",
        "late",
        "unflushed",
        "currmove",
        "info-total",
    ],
    "perft N": ["bbc", "vice", "wukong", "remarks", "bare-total"],
    "divide N": ["no-zeros"],
    "perft depth N": ["jet"],
    "perft N FEN": ["own-fen"],
}


@pytest.mark.parametrize(
    ("command", "dialect"), [(command, each) for command in COMMANDS for each in COMMANDS[command]]
)
def test_a_dialect_is_found_and_shows_the_one_real_fault(check_here, tmp_path, command, dialect):
    (book := tmp_path / "book").write_text(f"{STALEMATE}\n{MATE_IN_ONE}\n{CASTLINGS}\n{PROMOTIONS}")
    report = check_here(engine=faulty("no-underpromotion", dialect), book=book, count=4)
    assert f'"{command}"' in report.method
    (found,) = report.differences
    assert found.fen.startswith(PROMOTIONS)
    if dialect == "own-fen":  # It takes no moves, so they cannot be named.
        assert found.detail == "at depth 1 it counts 2, not 5"
    else:
        assert found.missing == ("a7a8b", "a7a8n", "a7a8r")


@pytest.mark.parametrize(
    ("lines", "rows", "total"),
    [
        ("1. E2-E4 = 1,200|2. Ng1xf3 = 900|2,100 nodes", [("e2e4", 1200), ("g1f3", 900)], 2100),
        ("1200 e2e4|900 g1f3|nps 2100|sum 2100", [("e2e4", 1200), ("g1f3", 900)], 2100),
        ("\x1b[32me2e4\x1b[0m 0.5s 1200|g1f3 0.4s 900", [("e2e4", 1200), ("g1f3", 900)], None),
        ("try e2e4 1|e2e4 1200|try g1f3 1|g1f3 900", [("e2e4", 1200), ("g1f3", 900)], None),
        ("depth 1 nodes 2|depth 2 nodes 2100", [], 2100),
        ("Total time (ms) : 2100|Nodes : 2101", [], 2101),
    ],
)
def test_known_counts_tell_which_number_is_which(lines, rows, total):
    lines = lines.split("|")
    table = learn_layout(lines, {"e2e4": 1200, "g1f3": 900}, 2).read(lines)
    assert (table.rows, table.total) == (rows, total)


def test_plain_rows_are_read_however_wrong_their_counts(check_here):
    report = check_here(engine=faulty("frozen-black-pawns"), fen="k7/8/4p3/8/8/8/8/K7 b - -")
    assert [(found.missing, found.pieces) for found in report.differences] == [
        (("e6e5",), ("pawn",))
    ]


def test_a_crash_at_depth_one_is_reported_and_hides_nothing(check_here):
    engine = faulty("no-underpromotion", "crash-at-one")
    moves, crash = check_here(engine=engine, count=20).differences
    assert (moves.detail, crash.kind) == ("promotion", "crash")
    assert "subtract with overflow" in crash.detail
    assert "--depth 1" in crash.command


def test_the_perft_command_can_be_given(check_here):
    engine = faulty("no-underpromotion", "own-command")
    (found,) = check_here(engine=engine, perft_command="count {depth}", fen=PROMOTIONS).differences
    assert "count {depth}" in found.command


@pytest.mark.slow
def test_an_engine_with_no_perft_is_asked_for_its_best_move(check_here):
    report = check_here(engine=faulty("no-en-passant", "no-perft"), count=25)
    (found,) = report.differences
    assert found.detail.startswith("en passant is missing")
    assert "weaker test" in str(report)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dialect", "options", "quoted"),
    [
        ("hexadecimal", {}, "#20 has 0x14"),
        ("hexadecimal", {"perft_command": "perft {depth}"}, "#20 has 0x14"),
        ("wordy-promotions", {"fen": PROMOTIONS}, "a promotion: "),
    ],
)
def test_output_that_is_not_understood_is_quoted(check_here, dialect, options, quoted):
    with pytest.raises(OptionError, match=f"(?s)cannot read.*{quoted}") as caught:
        check_here(engine=faulty("none", dialect), **options)
    assert ("--perft-command" in str(caught.value)) == (not options)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["no-such-engine"], "cannot start"),
        ([python("raise SystemExit(4)")], "status 4"),
        ([python("while 1: print(1)"), "--timeout", 0.3], "within 0.3 sec"),
        ([python("while 1: input()"), "--timeout", 1], "within 1 second. Does it flush"),
        ([faulty(), "--variant", "amazon"], "does not offer amazon"),
        ([faulty(), "--chess960"], "does not declare UCI_Chess960"),
        ([faulty(), "--pipe", "other"], "one subject at a time"),
    ],
    ids=range(7),
)
def test_an_engine_that_cannot_be_checked_is_refused(words, cause):
    assert re.search(cause, refusal("check", "--engine", *words))


@pytest.mark.parametrize("name", ["stockfish", "ethereal-chess"])
def test_a_sound_engine_has_no_fault(name):
    assert_agrees(engine=program(name), count=60)


def test_our_own_engine_has_no_fault():
    assert_agrees(engine=ANYMOVE, count=8, depth=3)
