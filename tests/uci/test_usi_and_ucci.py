"""USI and UCCI: what differs from UCI, and whole games under the clients of shogi and xiangqi."""

import io
import re
import shlex
import sys
import time

import pytest

from anymove import load_rules
from anymove.books.records import read_records
from anymove.notation.dialects import UCCI, UCI
from anymove.uci.channel import Channel
from anymove.uci.engine import Engine
from anymove.uci.go import parse_go, pause_ms
from anymove.uci.session import Line, Session
from tests.support.command import ANYMOVE, run
from tests.support.outside import module, program
from tests.uci.test_clients import FAULTS, client

XIANGQI = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
# Red's general has two moves, to e1 and to f0.
TWO_MOVES = "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1"


def talk(*commands, dialect=UCI):
    channel = Channel(output := io.BytesIO())
    Session(Engine(channel, {}, (), dialect), channel).run(map(Line, commands))
    return output.getvalue().decode()


def test_usi_plays_shogi_and_its_kin():
    said = talk(
        "usi",
        "uci",
        "setoption name USI_Hash value 256",
        "setoption name USI_Ponder value false",
        "usinewgame",
        "position startpos moves 7g7f 3c3d",
        "go btime 0 wtime 0 byoyomi 100 searchmoves 8h2b+",
        "gameover win",
        "go mate 1000",
        "position sfen 4k4/4G4/4P4/9/9/9/9/9/9 w - 2",
        "go",
        "setoption name UCI_Variant value minishogi",
        "position startpos",
        "go perft 2",
    )
    greeting, game = said.split("\nusiok\n")
    assert all(re.match(r"id |option name \S+ type ", line) for line in greeting.split("\n"))
    assert " var minishogi" in greeting
    assert " var chess" not in greeting
    assert "\nbestmove 8h2b+\ncheckmate notimplemented\nbestmove resign\n" in game
    assert game.endswith("Nodes searched: 181\n")
    assert not re.search("error|warning|uciok", game)


def test_ucci_plays_xiangqi():
    said = talk(
        "ucci",
        "setoption Seed 7",
        "setoption hashsize 16",
        *[f"position fen {TWO_MOVES}", "banmoves e0e1", "go time 60 increment 0"] * 8,
        "banmoves e0e1 e0f0",
        "go depth 1",
        "quit",
    )
    assert "\noption Seed type spin" in said
    assert "\nucciok\ninfo string seed 7\n" in said
    assert re.findall("bestmove (.*)", said) == ["e0f0"] * 8
    assert said.endswith("\nnobestmove\nbye\n")
    assert "error" not in said


def test_ucci_varies_its_answer_although_it_hears_of_no_new_game():
    said = talk("ucci", "setoption Seed 1", *[f"position fen {TWO_MOVES}", "go"] * 20)
    assert set(re.findall("bestmove (.*)", said)) == {"e0e1", "e0f0"}


def test_ranks_from_zero_under_uci_need_the_flag():
    commands = f"position fen {XIANGQI} r moves h2e2", "go searchmoves h9g7"
    select = "setoption name UCI_Variant value xiangqi"
    assert talk(select, "uci", *commands, dialect=UCCI).endswith("bestmove h9g7\n")
    assert re.search('"h2e2".*--dialect ucci\n.*\nbestmove 0000', talk(select, *commands))
    assert "--dialect" not in talk("position startpos moves e4")


@pytest.mark.parametrize("variant", ["minishogi", "janggi"])
def test_setup_offers_no_client_that_cannot_play_the_game(variant):
    assert not re.search("xboard|cshogi", run("setup", "--variant", variant).stdout)


def test_uci_reads_an_sfen_and_a_pass():
    shogi = "setoption name UCI_Variant value shogi", "position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1"
    assert "[-] b - 1" in talk(shogi[0], f"{shogi[1]} moves G*5b", "d")
    janggi = "setoption name UCI_Variant value janggi", "position startpos moves 0000", "d"
    assert " b - - passes=1" in talk(*janggi)


def test_a_pause_fits_byoyomi_and_a_clock_in_seconds():
    assert pause_ms(parse_go("btime 0 wtime 0 byoyomi 300"), "btime binc", 1, 500, 100) == 200
    assert pause_ms(parse_go("time 60 opptime 0"), "time increment", 1000, 500, 100) == 500
    assert pause_ms(parse_go("time 60 opptime 9000"), "time increment", 1, 500, 100) == 0


@pytest.mark.slow
@pytest.mark.parametrize(("games", "flag"), [(1, "--ponder"), (2, "--keep-process")])
def test_cshogi_plays_a_match(tmp_path, games, flag):
    """With both flags, its thread that still ponders may take the next game's `readyok`."""
    module("cshogi")
    flags = f"--time 60000 --inc 1000 {flag}"
    options = f"--games {games} --draw 300 --options1 Seed:1 --options2 Seed:2 {flags}"
    command = sys.executable, "-X", "utf8", "-m", "cshogi.cli", ANYMOVE, ANYMOVE, "--debug"
    printed = client(tmp_path, *command, *options.split())
    assert len(re.findall("まで[0-9]{2,}手で(?:.手の勝ち|持将棋)", printed)) == games
    assert not re.search("info string (error|warning)", printed)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the launcher is a shell script")
@pytest.mark.parametrize(
    ("kind", "words"), [("UcciEngine", ""), ("UciEngine", "uci --dialect ucci")]
)
def test_cchess_plays_a_game(tmp_path, kind, words):
    cchess = module("cchess")
    (launcher := tmp_path / "engine").write_text(f"#!/bin/sh\nexec {shlex.quote(ANYMOVE)} {words}")
    launcher.chmod(0o755)
    engine, board = getattr(cchess, kind)(), cchess.ChessBoard(cchess.FULL_INIT_FEN)
    assert engine.load(str(launcher))
    try:
        assert engine.wait_for_ready(60)
        engine.set_option("Seed", 1)
        for _ in range(200):
            engine.go_from(board.to_fen(), {"depth": 1})
            deadline, action = time.monotonic() + 60, {}
            while "move" not in action:
                assert time.monotonic() < deadline
                action = engine.get_action() or time.sleep(0.001) or {}
                assert not re.search("error|warning", action.get("raw_msg", ""))
            assert not board.is_checked_move(*cchess.iccs2pos(action["move"]))
            assert board.move_iccs(action["move"])
            board.next_turn()
            if board.no_moves():
                break
    finally:
        engine.running = False
        engine.quit()
        engine.process.wait(60)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["shogi", "xiangqi"])
def test_xboard_plays_a_match_by_the_command_that_setup_prints(tmp_path, variant):
    program("uci2wb")
    command = re.search("  xboard (.*)", run("setup", "--variant", variant).stdout)[1]
    first = shlex.split(command)
    second = [re.sub("^-f", "-s", word) for word in first]
    options = "-mg 1 -tc 1 -inc 0 -matchPause 10 -sgf out.pgn -xexit -xanimate -xponder -noGUI"
    options += " -saveSettingsOnExit false -firstOptions Seed=1 -secondOptions Seed=2"
    options += " -adjudicateDrawMoves 200 -debug"
    xboard = program("xvfb-run"), "-a", program("xboard"), *first, *second, "-soundMove", ""
    client(tmp_path, *xboard, *options.split())
    assert not re.search("error|warning", "".join(re.findall("<first.*", log(tmp_path))))
    verdicts = re.findall(r"{([^}]*)}\s+[01]", (tmp_path / "out.pgn").read_text().lower())
    verdicts = [verdict for verdict in verdicts if not verdict.startswith(("+", "-"))]
    assert len(verdicts) == 1
    assert not any(fault in verdict for fault in FAULTS for verdict in verdicts), verdicts
    # XBoard's own PGN has ranks from 0, and no letter for a pawn.
    ends = [each.position for each in read_records(load_rules(variant), tmp_path / "out.pgn")]
    assert [not end.legal_moves() for end in ends] == [
        "mate" in v.split()[-1][-4:] for v in verdicts
    ]


def log(folder):
    return (folder / "xboard.debug").read_text(errors="replace")
