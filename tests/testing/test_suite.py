"""`anymove perft --suite` on another engine. The counts are the published ones."""

import re

import pytest

from tests.support.command import refusal, run
from tests.support.outside import program
from tests.support.subjects import faulty

SUITE = """\
rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - ;D1 20 ;D2 400
8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - ;D1 14 ;D2 191 ;D3 2812
"""


@pytest.fixture
def suite(tmp_path):
    (path := tmp_path / "suite.epd").write_text(SUITE)
    return path


def test_a_sound_engine_passes(suite):
    result = run("perft", "--suite", suite, "--engine", program("ethereal-chess"))
    assert result.stdout.endswith("2 passed, 0 failed\n")


def test_a_wrong_count_is_followed_down_to_a_shrunk_position(suite):
    words = "perft", "--suite", suite, "--engine", faulty("pinned-en-passant", "jet")
    printed = run(*words, status=1).stdout
    assert "line 2: depth 2 gives 193, expected 191" in printed
    assert printed.count("Difference 1 of 1") == 1
    assert "en passant that leaves the king in check" in printed
    assert printed.endswith("1 passed, 1 failed\n")


def test_a_wrong_file_is_suspected_and_a_bad_line_can_be_skipped(suite):
    suite.write_text(SUITE.replace("400", "401") + "8/9 w - - ;D1 1\n")
    printed = run("perft", "--suite", suite, "--engine", faulty(), "--skip-bad", status=1).stdout
    assert "the file may be wrong" in printed
    assert run("perft", 1, "--suite", suite, "--skip-bad").stdout == "2 passed, 0 failed\n"


def test_an_engine_needs_a_suite():
    assert "needs a --suite" in refusal("perft", 2, "--engine", faulty())


def test_a_pipe_is_sent_to_check(suite):
    assert re.search("--pipe.*check --book", refusal("perft", "--suite", suite, "--pipe", "mine"))
