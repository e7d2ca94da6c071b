"""Subjects that tell results, and subjects that decline positions."""

import chess
import pytest

from anymove import OptionError
from anymove.testing import assert_agrees
from tests.support.subjects import check, python

KNIGHTS = ["g1f3", "g8f6", "f3g1", "f6g8"]
PIPE = """
import chess, json, sys
for line in sys.stdin:
    fen, _, moves = line.partition(" moves ")
    board = chess.Board(fen)
    for move in moves.split():
        board.push_uci(move)
    result = "1-0" if board.is_repetition(3) else None
    moves = [*map(str, board.legal_moves)]
    print(json.dumps({"moves": moves, "result": result, "history": True}), flush=True)
"""


def referee(result):
    def answer(fen, moves):
        board = chess.Board(fen)
        for move in moves:
            board.push_uci(move)
        return {"moves": board.legal_moves, "result": result(board)}

    return answer


def shy(fen):
    board = chess.Board(fen)
    return board.legal_moves if len(board.piece_map()) > 20 else {"declined": "too few men"}


@pytest.mark.parametrize("claims", [False, True])
def test_a_draw_that_may_be_claimed_may_be_given_or_not(check_here, claims):
    function = referee(lambda board: board.result(claim_draw=claims))
    assert check_here(function=function, moves=KNIGHTS * 2).passed


def test_a_pipe_that_asks_for_the_moves_is_held_to_its_result(check_here):
    (found,) = check_here(pipe=python(PIPE), moves=KNIGHTS * 2).differences
    assert (found.kind, found.detail) == ("result", "its result is 1-0, and not *")
    assert len(found.moves) == 8


def test_a_game_that_went_on_after_its_end_is_judged_by_its_last_fen_alone(check_here):
    def answer(fen, moves):
        assert not moves
        return referee(chess.Board.result)(fen, moves)

    assert check_here(function=answer, moves=KNIGHTS * 5).passed


def test_a_result_that_is_none_of_the_four_is_refused(check_here):
    with pytest.raises(OptionError, match=r'(?s)cannot read.*"1/2-1/2"'):
        check_here(function=referee(lambda board: "draw"))


def test_declined_positions_are_counted_and_are_no_difference(check_here):
    def lacks_castling(fen):
        board = chess.Board(fen)
        is_odd = board.castling_rights and board != chess.Board()
        return {"declined": "no castling yet"} if is_odd else board.legal_moves

    report = check_here(function=lacks_castling, count=40)
    assert report.passed
    assert report.declined
    assert not report.covered["castlings"]
    assert "no castling yet" in report.notes[0]


def test_a_run_that_was_mostly_declined_is_no_pass():
    with pytest.raises(AssertionError, match=r"No pass, since it declined most positions\.$"):
        assert_agrees(function=shy, count=20)


def test_an_engine_may_decline_too(mutant):
    code = (
        "import subprocess, sys\n"
        f"engine = subprocess.Popen({mutant('')!r}, shell=True, stdin=subprocess.PIPE, bufsize=0)\n"
        "for line in sys.stdin:\n"
        "    if line.startswith('position fen') and 'rnbq' not in line:\n"
        "        print('info string declined only openings', flush=True)\n"
        "    engine.stdin.write(line.encode())"
    )
    report = check("--engine", python(code), "-n", 10, status=2)
    assert (report["declined"] > 5, report["differences"]) == (True, [])
