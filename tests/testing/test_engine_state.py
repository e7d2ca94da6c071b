"""Faults in an engine's state: in whole games, in unmake, in hash keys and in full lists."""

import subprocess
from itertools import pairwise, product

import chess
import pytest

from anymove.testing import Difference
from anymove.testing.cases.transpositions import transpositions
from anymove.testing.faults.saved_suite import SavedSuite
from anymove.testing.subjects.process import split_command
from tests.support.command import refusal, run
from tests.support.subjects import check, rerun
from tests.testing.mutation.mutants import MUTANTS, SOUND

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
CASTLINGS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
EN_PASSANT = "4k3/8/8/3pP3/8/2N5/P7/4K3 w - d6"
PROMOTION = "1n2k3/P7/8/8/8/8/P7/4K3 w - -"


def only_report(report, switches):
    (found,) = report.differences
    assert MUTANTS[switches].is_right(found), found
    return found


@pytest.mark.parametrize("switches", SOUND)
def test_the_engine_without_a_fault_has_the_published_counts(mutant, switches):
    words, commands = split_command(mutant(switches)), f"position fen {KIWIPETE}\ngo perft 3\n"
    assert subprocess.check_output(words, input=commands, text=True).endswith(" 97862\n")


@pytest.mark.parametrize(
    ("switches", "options"),
    [
        ("unmake-victim", {"fen": EN_PASSANT}),
        ("unmake-en-passant-square", {"fen": EN_PASSANT}),
        ("unmake-capture", {"fen": KIWIPETE}),
        ("unmake-rook", {"fen": CASTLINGS}),
        ("unmake-rights", {"fen": CASTLINGS}),
        ("unmake-promotion", {"fen": PROMOTION}),
        ("unmake-promotion-capture", {"fen": PROMOTION}),
        ("hash key-lacks-rights", {"fen": "7k/8/8/8/8/p6p/P6P/R3K2R w KQ -", "depth": 5}),
        ("checks-through-king", {"fen": "4r3/8/8/8/8/4k3/2n5/1B2K3 w - -"}),
        ("victim-stays totals", {"fen": EN_PASSANT}),
        ("short-move-list", {"fen": "8/Q4K2/2Q5/8/6k1/8/8/Q7 w - -"}),
        ("short-piece-lists", {"fen": "7k/8/8/8/2Q5/3Q4/8/KR6 w - -"}),
        ("bestmove-lacks-letter", {"fen": PROMOTION}),
        ("startpos-does-not-reset", {"count": 30}),
        ("search-errs-once", {"moves": ["e4", "e5"]}),
    ],
)
def test_a_fault_gets_one_right_report(check_mutant, switches, options):
    found = only_report(check_mutant(switches, **options), switches)
    assert len(chess.Board(found.fen).piece_map()) <= 8 or found.kind == "game"


@pytest.mark.parametrize(
    ("switches", "plies"),
    # 46 moves make a line of 253 characters, if none is a promotion.
    [("no-moves-after-startpos", {1}), ("short-buffer", {46, 47}), ("short-history", {257})],
)
def test_a_game_is_cut_to_the_shortest_that_goes_wrong(check_mutant, switches, plies):
    found = only_report(check_mutant(switches, count=30), switches)
    assert len(found.moves) in plies
    board = chess.Board(found.fen)
    for move in found.moves:
        board.push_uci(move)
    assert board.root() == chess.Board()


def test_a_game_is_shown_again_by_its_moves_alone(mutant):
    (found,) = check("--engine", mutant("no-moves-after-startpos"), "e4", "e5")["differences"]
    assert "--fen" not in found["command"]
    assert "position startpos" in rerun(found["command"])


@pytest.mark.parametrize(
    ("first", "second", "rule"),
    [
        ("no-moves-after-fen", "four-queens", "promotion"),
        ("perft-of-the-start", "fen-lacks-en-passant", "en passant is missing"),
    ],
)
def test_a_fault_that_can_be_worked_round_hides_no_other(check_mutant, first, second, rule):
    report = check_mutant(f"{first} {second}", count=60)
    assert report.positions == 60
    assert sum(map(MUTANTS[first].is_right, report.differences)) == 1
    assert any(found.detail.startswith(rule) for found in report.differences)


def test_a_given_position_is_checked_again_once_a_fault_is_worked_round(check_mutant):
    report = check_mutant("no-moves-after-fen four-queens", fen=PROMOTION)
    details = {found.detail for found in report.differences}
    assert details == {"promotion", "it ignores the moves after the position"}


def test_two_kinds_of_move_that_are_made_wrongly_do_not_hide_each_other(check_mutant, tmp_path):
    (book := tmp_path / "book").write_text(
        "8/8/8/2k2Pp1/8/8/2K5/8 w - g6\n8/8/8/8/2K5/8/1p6/2k5 b - -"
    )
    report = check_mutant("totals victim-stays makes-only-queens", book=book, count=2)
    topics = {found.detail.partition(" is made wrongly")[0] for found in report.differences}
    assert topics == {"a promotion", "en passant"}


@pytest.mark.slow
def test_a_suite_is_not_followed_down_by_a_perft_that_ignores_it(mutant, tmp_path):
    (suite := tmp_path / "suite").write_text(f"{KIWIPETE} ;D2 2039\n{CASTLINGS} ;D1 26")
    result = run("perft", "--suite", suite, "--engine", mutant("perft-of-the-start"), status=1)
    assert "Difference 1 of 1" in result.stdout
    assert "its perft always counts the start position" in result.stdout


def test_the_deep_counts_reach_the_same_men_with_other_rights(rules):
    def rights_after_three_plies(board, plies=3):
        if not plies:
            yield board.board_fen(), board.castling_xfen(), board.has_legal_en_passant()
        for move in board.legal_moves if plies else ():
            board.push(move)
            yield from rights_after_three_plies(board, plies - 1)
            board.pop()

    differing = set()
    for stop in transpositions(rules):
        ends = sorted(set(rights_after_three_plies(board := chess.Board(stop.case.fen()))))
        for one, other in pairwise(ends):
            if one[0] == other[0]:
                differing.add((board.turn, "castling" if one[1] != other[1] else "en passant"))
    assert differing == set(product(chess.COLORS, ["castling", "en passant"]))


def test_a_saved_fault_fails_the_suite_until_it_is_mended(rules, mutant, tmp_path):
    suite = tmp_path / "bugs.epd"
    suite.write_bytes(f"My bugs\r\n{CASTLINGS} ;D1 26".encode("utf-16"))
    report = check("--engine", mutant("victim-stays"), "--fen", EN_PASSANT, "--save", suite)
    again = SavedSuite(rules, str(suite))
    again.add(Difference(**found) for found in report["differences"])
    assert len(again.lines) == 3
    title, old, new = suite.read_text().splitlines()
    assert (title, old) == ("My bugs", f"{CASTLINGS} ;D1 26")
    fen, first, *_ = new.split(" ;D")
    assert first == f"1 {chess.Board(fen).legal_moves.count()}"
    words = "perft", "--suite", suite, "--engine"
    assert run(*words, mutant("victim-stays"), status=1).stdout.endswith("1 passed, 1 failed\n")
    assert run(*words, mutant("")).stdout.endswith("2 passed, 0 failed\n")


@pytest.mark.parametrize("text", ["1. e4 e5 *", f"FEN,D1\n{CASTLINGS},26"], ids=["pgn", "csv"])
def test_nothing_is_saved_into_another_kind_of_file(tmp_path, text):
    (other := tmp_path / "other.txt").write_text(text)
    assert "no list of positions" in refusal("check", "--save", other)
    assert other.read_text() == text


@pytest.mark.slow
@pytest.mark.parametrize("switches", ["checks-through-king", "hash key-lacks-rights"])
def test_a_default_run_finds_it(check_mutant, switches):
    assert only_report(check_mutant(switches, seed=4), switches).command


def test_promotions_that_are_printed_without_a_letter_are_no_pass(check_mutant):
    (found,) = check_mutant("prints-no-letter", fen="8/8/8/2k5/8/4K3/p7/8 b - -").differences
    assert (found.detail, found.missing) == ("promotion", ("a2a1b", "a2a1n", "a2a1q", "a2a1r"))


@pytest.mark.parametrize("switches", ["no-moves-after-fen", "prints-no-letter"])
def test_a_fault_that_the_suite_would_pass_is_not_saved(mutant, tmp_path, switches):
    words = "--engine", mutant(switches), "--fen", PROMOTION, "--save", tmp_path / "bugs.epd"
    assert "is not saved" in run("check", *words, "e1d1", "e8d8", status=1).stderr
    assert not (tmp_path / "bugs.epd").exists()


def test_a_right_that_no_fen_clears_is_suspected(check_mutant):
    (found,) = check_mutant("dash-is-every-right", fen="k7/8/8/8/8/8/8/4K2R w - -").differences
    assert "clear the rights of the position before" in found.explanation
