"""Functions, pipes and scripts, and subjects that crash or hang."""

import os
import re
import signal
import subprocess
import sys
import time

import chess
import pytest

from anymove import OptionError, load_rules
from anymove.testing import assert_agrees
from tests.support.command import refusal, start
from tests.support.faulty_engine import moves_with
from tests.support.outside import program
from tests.support.subjects import check, faulty, python, rerun

PIN = "8/8/b7/1Pp5/8/8/8/2k2K2 w - c6 0 2"
HUNG = """
import os, pathlib, subprocess, time
pathlib.Path("new").write_text(f"{os.getpid()} {subprocess.Popen(['sleep', '99']).pid}")
os.rename("new", "pids")
time.sleep(99)
"""
GENERATOR = """
import chess
from neighbour import LIMIT

def moves(fen):
    print("thinking")
    return [move for move in chess.Board(fen).legal_moves if (move.promotion or 5) >= LIMIT]
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flag", "form"),
    [
        ("--engine", "stockfish"),
        ("--pipe", "pipe"),
        ("--pipe", "json"),
        ("--script", "script"),
    ],
)
def test_a_fen_reaches_the_subject_as_it_was_given(flag, form):
    (found,) = check(flag, faulty("pinned-en-passant", form), "--fen", PIN)["differences"]
    assert found["extra"] == ["b5c6"]
    assert found["command"].startswith("anymove check --fen")


def test_a_book_reaches_the_subject_as_it_was_written(check_here, tmp_path):
    (book := tmp_path / "book").write_text(PIN)
    (found,) = check_here(function=moves_with("pinned-en-passant"), book=book, count=1).differences
    assert found.extra == ("b5c6",)


def test_ordinary_runs_send_en_passant_squares_that_cannot_be_used(check_here):
    boards = []
    check_here(
        function=lambda fen: boards.append(chess.Board(fen)) or boards[-1].legal_moves, count=150
    )
    unusable = [b for b in boards if b.ep_square and not b.has_legal_en_passant()]
    assert {board.has_pseudo_legal_en_passant() for board in unusable} == {False, True}
    assert all(board.is_valid() for board in unusable)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mine.py:moves", "mine:moves"])
def test_a_function_is_found_by_its_file_or_module(tmp_path, name):
    (tmp_path / "mine.py").write_text(GENERATOR)
    (tmp_path / "neighbour.py").write_text("LIMIT = 3")
    (found,) = check("--function", name, "-n", 40, cwd=tmp_path)["differences"]
    assert found["missing"][0].endswith("n")
    assert found["missing"][0] in rerun(found["command"], cwd=tmp_path)


@pytest.mark.parametrize(
    ("key", "fault", "kind", "explanation"),
    [
        ("check", lambda board: len(board.checkers()) == 1, "check", "is in check."),
        ("over", chess.Board.is_checkmate, "outcome", "ended by stalemate."),
        ("over", lambda b: b.is_check() or b.is_game_over(), "outcome", "The game goes on."),
    ],
)
def test_a_wrong_status_is_found(check_here, key, fault, kind, explanation):
    def answer(fen):
        return {"moves": (board := chess.Board(fen)).legal_moves, key: fault(board)}

    (found,) = check_here(function=answer, count=150).differences
    assert (found.kind, found.explanation[-len(explanation) :]) == (kind, explanation)


@pytest.mark.parametrize("is_over", [chess.Board.is_game_over, lambda board: not board.legal_moves])
def test_a_draw_by_material_may_count_as_over_or_not(check_here, is_over):
    boards = []

    def answer(fen):
        boards.append(board := chess.Board(fen))
        return {"moves": board.legal_moves, "check": board.is_check(), "over": is_over(board)}

    assert not check_here(function=answer, count=100).differences
    assert any(map(chess.Board.is_insufficient_material, boards))
    assert any(map(chess.Board.is_checkmate, boards))


def test_a_pipe_may_end_after_each_answer(check_here):
    pipe = python("import chess; print(*chess.Board(input()).legal_moves)")
    assert not check_here(pipe=pipe, count=2).differences


def test_from_pytest_a_function_is_one_call():
    assert_agrees(function=lambda fen: chess.Board(fen).legal_moves, count=50)
    with pytest.raises(AssertionError, match=r"(?s)pseudo-legal.*no command"):
        assert_agrees(function=lambda fen: chess.Board(fen).pseudo_legal_moves)


def test_a_function_in_the_place_of_the_variant_is_refused():
    with pytest.raises(OptionError, match="function=moves"):
        assert_agrees(moves_with("none"))


def test_a_pipe_that_is_silent_without_a_move_is_told_to_answer(check_here):
    code = "import chess\nwhile all := chess.Board(input()).legal_moves: print(*all, flush=True)"
    fen = "7k/5Q2/6K1/8/8/8/8/8 b - -"
    (found,) = check_here(pipe=python(f"{code}\ninput()"), fen=fen, timeout=2).differences
    assert "an empty line" in found.explanation


def test_an_exception_is_a_crash_with_its_line(check_here):
    def moves(fen):
        board = chess.Board(fen)
        return 1 // 0 if board.has_legal_en_passant() else board.legal_moves

    (found,) = check_here(function=moves, count=200).differences
    assert (found.kind, len(chess.Board(found.fen).piece_map())) == ("crash", 4)
    assert re.search(r"ZeroDivisionError in .*test_subjects.py, line \d+", found.detail)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"function": lambda fen: ["e4", "Nf3"]}, r"(?s)cannot read.*Nf3"),
        ({"function": lambda fen: None}, r"(?s)cannot read.*null"),
        ({"function": lambda fen: dict.fromkeys(moves_with("")(fen))}, r"(?s)cannot read.*None"),
        ({"function": lambda fen: {"moves": [], "check": "no"}}, r"(?s)cannot read.*true or false"),
        ({"function": lambda fen: {"moves": [], "over": 2}}, r"(?s)cannot read.*true or false"),
        ({"function": lambda fen: {"moves": [], "in_check": True}}, '"in_check" is unknown'),
        ({"function": "no_such_file.py:moves"}, "^no file"),
        ({"function": "json:moves"}, '^"json" has no function "moves"$'),
        ({"function": "moves"}, "^a function is FILE:NAME"),
        ({"pipe": python("print('Welcome!'); input()")}, r"(?s)cannot read.*Welcome!"),
        (
            {"pipe": python("while 1: input(); print('e2e4', end=chr(10) * 2, flush=True)")},
            "one line",
        ),
        ({"script": python("print('usage')")}, r"(?s)cannot read.*usage"),
        ({"script": python("raise SystemExit('no way')")}, r"(?s)status 1.*no way"),
        ({"pipe": "any", "depth": 3}, "--depth"),
        ({"time": "nan"}, "seconds above 0"),
    ],
    ids=range(15),
)
def test_a_subject_that_is_not_understood_is_refused(check_here, options, cause):
    with pytest.raises(OptionError, match=cause):
        check_here(**options)


@pytest.mark.parametrize(("flag", "form"), [("engine", "stockfish"), ("pipe", "pipe")])
def test_a_crash_is_shrunk_and_hides_no_other_fault(check_here, tmp_path, flag, form):
    book = tmp_path / "book"
    book.write_text("8/P7/8/8/8/k6p/8/K7 w - -\n4k2r/8/8/5R2/8/8/4K3/8 b k -")
    subject = {flag: faulty("crash-and-castles-through-check", form)}
    castling, crash = check_here(**subject, book=book, count=2).differences
    assert (castling.extra, crash.kind) == (("e8g8",), "crash")
    assert len(chess.Board(crash.fen).piece_map()) == 3
    assert re.search("(?s)status 11.*no room for a queen", crash.detail)


def test_a_difference_that_no_swap_shows_again_is_still_reported(check_here):
    fens = []

    def fails_once(fen):
        fens.append(fen)
        return 1 // 0 if len(fens) == 2 else chess.Board(fen).legal_moves

    rules = load_rules(pieces={"bishop": "plain-bishop"})
    (found,) = check_here(rules, function=fails_once, fen=PIN).differences
    assert found.kind == "crash"


def test_a_command_is_printed_only_if_it_shows_the_fault(tmp_path):
    code = (
        "import chess, sys\n"
        "for asked, fen in enumerate(sys.stdin):\n"
        "    print(*list(chess.Board(fen).legal_moves)[asked > 5 :], flush=True)"
    )
    (tmp_path / "tiring.py").write_text(code)
    report = check("--pipe", python(f"exec(open({str(tmp_path / 'tiring.py')!r}).read())"), "-n", 9)
    assert {found["command"] for found in report["differences"]} == {""}
    assert "earlier positions" in report["notes"][-1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs ps")
def test_a_hang_is_shrunk_and_leaves_no_process(check_here, tmp_path, monkeypatch):
    monkeypatch.setenv("PID_FILE", str(tmp_path / "pids"))
    fen = "k7/8/8/3pP3/8/8/8/6NK w - d6 0 1"
    (found,) = check_here(pipe=faulty("hang", "pipe"), fen=fen, timeout=2).differences
    assert (found.kind, found.fen) == ("hang", fen.replace("6N", "7"))
    assert "within 2 seconds" in found.detail
    assert_ended(tmp_path / "pids")


@pytest.mark.skipif(sys.platform == "win32", reason="needs ps")
@pytest.mark.parametrize(
    ("flag", "signal_name"),
    [
        ("--engine", "SIGKILL"),
        ("--pipe", "SIGQUIT"),
        ("--script", "SIGKILL"),
        ("--function", "SIGKILL"),
    ],
)
def test_a_killed_check_leaves_no_process(tmp_path, flag, signal_name):
    (tmp_path / "hung.py").write_text(HUNG)
    subject = "hung.py:moves" if flag == "--function" else python("import hung")
    with start("check", flag, subject, "--timeout", 99, cwd=tmp_path) as process:
        while not (tmp_path / "pids").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(getattr(signal, signal_name))
        assert process.wait(30) == -getattr(signal, signal_name)
    assert_ended(tmp_path / "pids")


@pytest.mark.skipif(sys.platform == "win32", reason="needs ps")
def test_a_cancelled_check_reports_no_success_and_leaves_no_process(tmp_path):
    pids = tmp_path / "pids"
    words = "--pipe", faulty("hang", "pipe"), "--timeout", 99
    with start("check", *words, env={"PID_FILE": pids}) as process:
        while not (pids.exists() and pids.read_text()) and process.poll() is None:
            time.sleep(0.05)
        process.terminate()
        assert process.wait(30) == 130
        assert b"No differences" not in process.stdout.read()
    assert_ended(pids)


def test_a_closed_pipe_keeps_the_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    with start("check", "--piece", "knight=camel", "e4", stdout=writer) as process:
        os.close(writer)
        assert process.wait(60) == 1


def test_a_missing_function_is_refused_on_the_command_line():
    assert "error: cannot load" in refusal("check", "--function", "no_such_module:moves")


def assert_ended(pids):
    words = [program("ps"), "-o", "stat=", "-p", ",".join(pids.read_text().split())]
    for _ in range(200):
        states = subprocess.run(words, capture_output=True, text=True).stdout.split()
        if all(state.startswith("Z") for state in states):
            return
        time.sleep(0.05)
    pytest.fail(f"still running: {states}")
