"""The faulty move generator as a subject of `anymove check`."""

import json
import sys

import chess

from anymove.testing.subjects.process import join_command, split_command
from tests.support.command import run
from tests.support.outside import ROOT


def faulty(fault="none", form="stockfish"):
    return join_command([sys.executable, str(ROOT / "tests/support/faulty_engine.py"), fault, form])


def python(code):
    return join_command([sys.executable, "-c", code])


def check(*words, status=1, **options):
    """The report of the real command."""
    return json.loads(run("check", "--seed", 1, "--json", *words, status=status, **options).stdout)


def rerun(command, **options):
    """What a `reproduce` command prints."""
    return run(*split_command(command)[1:], status=1, **options).stdout


def assert_shows(found, side, most_men=5):
    """By python-chess, a small and valid position in which the moves are wrong as is said."""
    board = chess.Board(found.fen, chess960=found.chess960)
    assert board.is_valid()
    assert len(board.piece_map()) <= most_men
    for move in found.moves:
        board.push_uci(move)
    assert getattr(found, side)
    for move in getattr(found, side):
        assert (move in map(str, board.legal_moves)) == (side == "missing")
    assert found.explanation.endswith(".")
