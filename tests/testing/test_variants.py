"""Variants and conditions, against python-chess and with a subject."""

from contextlib import closing

import chess.variant
import pytest

from anymove import Condition, OptionError, load_rules
from anymove.testing import assert_agrees
from anymove.testing.case import case_of
from anymove.testing.comparisons.bestmove import BestMoveComparison
from anymove.testing.subjects.uci_client import UciClient
from tests.support.outside import program
from tests.support.subjects import check, python, rerun

VARIANTS = "3check", "antichess", "atomic", "crazyhouse", "horde", "kingofthehill", "racingkings"


def moves_of(board_type, keep=lambda board, move: True):
    def moves(fen):
        board = board_type(fen)
        return [move for move in board.legal_moves if keep(board, move)]

    return moves


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_agrees_with_python_chess(check_here, variant):
    report = check_here(load_rules(variant), count=100)
    assert not report.differences
    assert bool(report.covered["castlings"]) == (variant not in ("antichess", "racingkings"))


def test_a_condition_is_checked_as_the_variant_that_it_makes():
    assert_agrees(conditions=["kingofthehill"], count=20)
    with pytest.raises(OptionError, match="does not know chess with grid"):
        assert_agrees(conditions=["grid"])


def test_a_wrong_rule_of_a_variant_shows(check_here, monkeypatch):
    monkeypatch.setattr(chess.variant.AtomicBoard, "_push_capture", lambda *details: None)
    (found,) = check_here(load_rules("atomic"), fen="k7/8/8/3p4/4P3/8/8/7K w - -").differences
    assert (found.kind, found.detail.split()[:4]) == ("fen", ["the", "FEN", "after", "e4d5"])


def test_the_fens_of_a_variant_are_compared_in_full(check_here):
    def forgetful(fen):
        board, fens = chess.variant.CrazyhouseBoard(fen), {}
        for move in board.legal_moves:
            board.push(move)
            fens[move] = board.fen().replace("~", "")
            board.pop()
        return fens

    (found,) = check_here(load_rules("crazyhouse"), function=forgetful, count=30).differences
    assert found.detail.startswith("wrong extra fields")


def test_a_missing_drop_is_found_and_its_pocket_shrunk(check_here):
    moves = moves_of(chess.variant.CrazyhouseBoard, lambda b, m: not (m.drop and b.is_check()))
    (found,) = check_here(load_rules("crazyhouse"), function=moves, count=200).differences
    board = chess.variant.CrazyhouseBoard(found.fen)
    assert (found.detail, len(board.piece_map())) == ("a drop is missing", 3)
    assert sum(map(len, board.pockets)) == 1


def test_a_rule_that_the_subject_lacks_is_one_report(check_here):
    rules = load_rules(conditions=["forced-capture"])
    (found,) = check_here(rules, function=moves_of(chess.Board), count=100).differences
    assert found.explanation.endswith("A side that can capture must.")


def test_a_move_after_the_end_of_the_game_is_not_blamed_on_the_move_before(check_here):
    rules, engine = load_rules(conditions=["kingofthehill"]), program("stockfish")
    (found,) = check_here(rules, engine=engine, fen="k7/8/8/8/8/4K3/8/8 w - -").differences
    assert found.detail == 'it breaks the rule "Reach"'


def test_no_right_is_invented_for_a_variant_that_lacks_it(check_here):
    def rights_sent(castling):
        fens, rules = [], load_rules(conditions=[Condition("plain", castling=castling)])
        check_here(rules, function=lambda f: fens.append(f) or moves_of(chess.Board)(f), count=40)
        return {fen.split()[2] for fen in fens}

    assert rights_sent(False) == {"-"} < rights_sent(True)


@pytest.mark.parametrize(
    "fen", ["k7/8/8/8/8/8/8/7K w - -", "k7/8/8/8/8/8/6n1/7K w - -", "8/8/2r5/3P4/8/1k6/8/2K5 w - -"]
)
def test_moves_may_be_listed_after_a_draw_that_a_condition_declares(check_here, fen):
    rules = load_rules("shatranj")
    assert not check_here(rules, engine=program("fairy-stockfish"), fen=fen, depth=3).differences
    bare = "k7/8/8/8/8/8/8/7K w - -"
    for moves in [], ["h1g1", "h1g2", "h1h2"]:
        assert not check_here(rules, function=lambda fen, moves=moves: moves, fen=bare).differences


@pytest.mark.slow
def test_the_selection_survives_in_the_command():
    words = "--condition", "no-en-passant", "--piece", "white.knight=betza:WAD", "e4", "e5"
    (found,) = check("--engine", program("stockfish"), *words)["differences"]
    assert found["pieces"] == ["betza:WAD"]
    assert "--condition no-en-passant --piece white.knight=betza:WAD" in found["command"]
    assert "Difference 1 of 1" in rerun(found["command"])


@pytest.mark.parametrize("variant", ["3check", "crazyhouse"])
def test_a_variant_agrees_with_an_engine(variant):
    assert_agrees(variant, engine=program("fairy-stockfish"), count=40)


def test_a_promotion_in_place_is_not_taken_for_no_move():
    engine = python(
        "import sys; moves = iter(['g1g2', 'd5d5f'])\n"
        "says = {'uci': 'option name UCI_Variant var sittuyin\\nuciok', 'isready': 'readyok'}\n"
        "for word, *_ in map(str.split, sys.stdin):\n"
        "    print(f'bestmove {next(moves)}' if word == 'go' else says.get(word, ''), flush=True)"
    )
    rules = load_rules("sittuyin")
    case = case_of(rules.position("7k/8/8/3P4/8/8/8/K5R1[] w - - 0 1"))
    with closing(UciClient(engine, rules, 10)) as client:
        assert not BestMoveComparison(client, case).examine(rules, case)


def test_a_function_is_not_held_to_what_only_earlier_moves_tell(check_here):
    rules = load_rules("flipello10")  # Two passes end its game.

    def moves(fen):
        return rules.position(fen).legal_moves()

    assert not check_here(rules, function=moves, count=12, seed=1).differences


def test_a_subject_is_given_no_field_that_only_anymove_reads():
    position = load_rules("janggi").position().play("e2e2")
    assert position.fen().replace(" passes=1", "") == case_of(position).fen() != position.fen()
