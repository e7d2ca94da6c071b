import json
import re
import shlex
import subprocess
import sys
import time

import chess
import pytest

from anymove.testing import assert_agrees
from tests.support.command import ANYMOVE, refusal, run, start
from tests.support.outside import ROOT, program


def engine(fault="none", dialect=""):
    return shlex.join(
        [sys.executable, str(ROOT / "tests/support/faulty_engine.py"), fault, dialect]
    )


def check(command, *words, status=1, **options):
    result = run(
        "check", "--engine", command, "--seed", 1, "--json", *words, status=status, **options
    )
    return json.loads(result.stdout)["differences"]


@pytest.mark.parametrize(
    ("fault", "side", "pieces", "rule"),
    [
        ("short-knight", "missing", ["knight"], ""),
        ("pinned-en-passant", "extra", ["pawn"], "en passant that leaves the king in check"),
        ("no-underpromotion", "missing", ["pawn"], "promotion"),
        ("no-pins", "extra", None, "a pinned man leaves its line"),
        ("castles-through-check", "extra", None, "castling through check"),
        ("always-a-queen", "missing", ["pawn"], "a promotion is made wrongly"),
        ("ghost-right", "extra", ["king"], "castling without the right"),
        ("stale-en-passant", "extra", ["pawn"], "en passant without the right"),
    ],
)
def test_a_planted_fault_is_found_once_shrunk_and_named(fault, side, pieces, rule):
    (found,) = check(engine(fault))
    board = chess.Board(found["fen"])
    assert board.is_valid()
    assert len(board.piece_map()) <= 5
    assert found["detail"] == rule
    assert pieces in (found["pieces"], None)
    for move in found["moves"]:
        board.push_uci(move)
    assert (found[side][0] in map(str, board.legal_moves)) == (side == "missing")
    assert found[side][0] in run(*shlex.split(found["command"])[1:], status=1).stdout


@pytest.mark.parametrize("dialect", ["colon", "space", "dash", "late", "own-command"])
def test_every_spelling_of_divide_is_read(dialect):
    words = ["--perft-command", "perft {depth}"] * (dialect == "own-command")
    assert check(engine("none", dialect), "-n", 40, *words, status=0) == []
    assert (
        check(engine("none", dialect), "--fen", "7k/5Q2/6K1/8/8/8/8/8 b - -", *words, status=0)
        == []
    )
    assert not check(
        engine("none", dialect), "--fen", "7k/8/6K1/8/8/8/8/R7 w - -", *words, status=0
    )
    assert check(engine("no-underpromotion", dialect), "--fen", "8/P7/8/8/8/k7/8/K7 w - -", *words)


def test_a_wrong_total_is_a_difference():
    (found,) = check(engine("total"), "-n", 20)
    assert "its rows add up to" in found["detail"]


def test_a_crash_is_reported_with_a_small_position_that_causes_it():
    (found,) = check(engine("crash"))
    assert (found["kind"], len(chess.Board(found["fen"]).piece_map())) == ("crash", 3)
    assert "status 11" in found["detail"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs ps")
def test_a_hang_is_reported_and_leaves_no_process(tmp_path):
    fen = "k7/8/8/3pP3/8/8/8/7K w - d6 0 1"
    words = "--fen", fen, "--timeout", 3
    (found,) = check(engine("hang"), *words, env={"PID_FILE": tmp_path / "pids"})
    assert (found["kind"], found["fen"]) == ("hang", fen)
    assert_ended(tmp_path / "pids")


@pytest.mark.skipif(sys.platform == "win32", reason="needs ps")
def test_a_cancelled_check_leaves_no_process(tmp_path):
    pids = tmp_path / "pids"
    with start(
        "check", "--engine", engine("hang"), "--timeout", 99, env={"PID_FILE": pids}
    ) as process:
        while not (pids.exists() and pids.read_text()) and process.poll() is None:
            time.sleep(0.05)
        process.terminate()
        assert process.wait(30) == 130
    assert_ended(pids)


def assert_ended(pids):
    for pid in pids.read_text().split():
        state = subprocess.run(
            [program("ps"), "-o", "stat=", "-p", pid], capture_output=True
        ).stdout
        assert state.strip()[:1] in (b"", b"Z")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([engine("none", "own-command")], "in the position rnbqkbnr/.*--perft-command"),
        (["no-such-engine"], "cannot start"),
        ([shlex.join([sys.executable, "-c", "raise SystemExit(4)"])], "status 4"),
        ([shlex.join([sys.executable, "-c", "while 1: print(1)"]), "--timeout", 1], "within 1 sec"),
        ([engine(), "--variant", "amazon"], "does not offer amazon"),
        ([engine(), "--chess960"], "does not declare UCI_Chess960"),
    ],
    ids=range(6),
)
def test_an_engine_that_cannot_be_checked_is_refused(words, cause):
    assert re.search(cause, refusal("check", "--engine", *words))


def test_stockfish_has_no_fault():
    assert_agrees(engine=program("stockfish"))


def test_our_own_engine_has_no_fault():
    assert_agrees(engine=ANYMOVE, count=300, depth=3)


def test_a_swap_is_blamed_when_a_sound_engine_differs():
    (found,) = check(program("stockfish"), "--piece", "knight=camel", "-n", 200)
    assert found["pieces"] == ["camel"]
