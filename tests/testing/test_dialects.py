"""A subject that speaks USI or UCCI is asked, and reported on, in that."""

import sys

import pytest

from anymove import OptionError, load_rules
from anymove.notation.dialects import UCCI, USI
from anymove.testing import assert_agrees, cross_validate
from anymove.testing.subjects.process import join_command
from anymove.testing.subjects.spelling import Spelling
from tests.support.command import ANYMOVE, run
from tests.support.outside import ROOT, module, program
from tests.support.subjects import check, python, rerun

SUBJECT = ROOT / "tests/support/shogi_subject.py"
LANCE = "4k4/9/9/9/9/9/9/9/4K4 b L 1"


def subject(kind):
    module("cshogi")
    words = [sys.executable, str(SUBJECT), kind]
    return f"{SUBJECT}:moves" if kind == "function" else join_command(words)


@pytest.mark.parametrize(
    ("kind", "flags"),
    [
        ("pipe", "--dialect usi"),
        pytest.param("function", "--dialect usi", marks=pytest.mark.slow),
        pytest.param("script", "--dialect usi --depth 1", marks=pytest.mark.slow),
        pytest.param("engine", "--variant shogi --depth 1", marks=pytest.mark.slow),
    ],
)
def test_a_fault_is_reported_in_usi(kind, flags, tmp_path):
    # This spares the shrinking, which is the same for all.
    env = {} if kind == "function" else {"ANYMOVE_CHECK_TRIAL": 1}
    words = f"--{kind}", subject(kind), "--fen", LANCE, *flags.split()
    save = ("--save", suite := tmp_path / "suite.epd") if kind == "function" else ()
    (found,) = check(*words, *save, env=env)["differences"]
    cshogi = module("cshogi")
    legal = map(cshogi.move_to_usi, cshogi.Board(found["fen"]).legal_moves)
    assert set(found["missing"]) == {move for move in legal if move.startswith("L*")} != set()
    assert found["explanation"].startswith("L*")
    if kind == "function":
        assert f"--fen '{found['fen']}' --dialect usi" in found["command"]
        assert "\n  9 8 7 6 5 4 3 2 1\n" in rerun(found["command"])
        assert "1 passed" in run("perft", 1, "--variant", "shogi", "--suite", suite).stdout


@pytest.mark.slow
def test_an_engine_that_speaks_only_usi_needs_no_flag():
    report = check("--engine", subject("engine"), "-n", 1, "--depth", 1, status=0)
    assert report["reference"] == "anymove shogi"


@pytest.mark.slow
def test_to_resign_is_no_fault_in_usi():
    options = {"engine": subject("player"), "fen": LANCE}
    report = cross_validate(load_rules("shogi", dialect="usi"), **options)
    assert (report.differences, report.declined, report.passed) == ((), 1, False)


def test_the_sfen_after_each_move_is_read():
    module("cshogi")
    from tests.support.shogi_subject import successors

    options = {"dialect": "usi", "moves": ["7g7f", "3c3d", "8h2b+", "3a2b"]}
    assert_agrees("shogi", function=successors, **options)
    with pytest.raises(
        AssertionError, match=r"after \d\w\d\w it has\n.* w Bb 6, and not\n.* w b 6"
    ):
        assert_agrees(
            "shogi",
            function=lambda sfen: {
                m: s.replace(" w b ", " w Bb ") for m, s in successors(sfen).items()
            },
            **options,
        )


def test_a_function_may_count_ranks_from_zero():
    cchess = module("cchess")

    def moves(fen):
        board = cchess.ChessBoard(fen)
        legal = (move for move in board.create_moves() if not board.is_checked_move(*move))
        return [cchess.pos2iccs(*move) for move in legal]

    assert_agrees("xiangqi", dialect="ucci", function=moves, moves=["h2e2", "h9g7"])
    with pytest.raises(AssertionError, match=r"extra +a0a5\n"):
        assert_agrees(
            "xiangqi", dialect="ucci", function=lambda fen: [*moves(fen), "A0-A5"], fen="startpos"
        )


def test_a_subject_that_fails_at_the_start_is_told_of_its_dialect():
    with pytest.raises(OptionError, match="add --dialect usi"):
        cross_validate(load_rules("shogi"), function=int)
    with pytest.raises(OptionError, match="LNSGKGSNL b - 1: it raised"):
        cross_validate(load_rules("shogi", dialect="usi"), function=int)


def test_a_subject_is_quoted_as_it_spoke():
    text = "White plays c3c4 from c3, in /a1/b2.py and a1.py.\n  | KeyError: c3c4"
    said = "Sente plays 7g7f from 7g, in /a1/b2.py and a1.py.\n  | KeyError: c3c4"
    assert Spelling(USI, load_rules("shogi").board).say(text) == said


def test_a_report_leaves_the_en_passant_field_as_it_was_sent():
    spelling = Spelling(UCCI, load_rules("grand").board)
    assert spelling.say("e6d7 in 10/10 w - d7 0 3, from e6") == "e5d6 in 10/10 w - d7 0 3, from e5"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "dialect", "move"), [("minishogi", "usi", "5d5c"), ("xiangqi", "ucci", "h2e2")]
)
def test_fairy_stockfish_agrees_in_its_other_protocols(variant, dialect, move):
    assert_agrees(variant, dialect=dialect, engine=program("fairy-stockfish"), moves=[move])


@pytest.mark.slow
def test_an_engine_like_pikafish_needs_the_flag():
    start = f"subprocess.Popen({[ANYMOVE, 'uci', '--dialect', 'ucci']}, stdin=-1, bufsize=0)"
    relay = "for x in sys.stdin.buffer: p.stdin.write(x.replace(b'ucci', b''))"
    engine = python(f"import subprocess, sys\np = {start}\n{relay}")
    assert_agrees("xiangqi", dialect="ucci", engine=engine, moves=["h2e2"], depth=1)
    with pytest.raises(OptionError, match="add --dialect ucci"):
        assert_agrees("xiangqi", engine=engine)
