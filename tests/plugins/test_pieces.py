import chess
import pytest

import anymove
from anymove import load_rules
from anymove.testing import assert_agrees
from tests.support.outside import program
from tests.support.plugins import TWINS

KNIGHT = "b3 b5 c2 c6 e2 e6 f3 f5"
ROOK = "a4 b4 c4 e4 f4 g4 h4 d1 d2 d3 d5 d6"
BISHOP = "a1 b2 c3 e5 f6 g7 h8 a7 b6 c5 e3 f2 g1"


@pytest.mark.parametrize(
    ("name", "squares"),
    [
        ("camel", "a3 a5 c1 c7 e1 e7 g3 g5"),
        ("zebra", "a2 a6 b1 b7 f1 f7 g2 g6"),
        ("nightrider", f"{KNIGHT} b8 f8 h2 h6"),
        ("amazon", f"{KNIGHT} {ROOK} {BISHOP}"),
        ("chancellor", f"{KNIGHT} {ROOK}"),
        ("archbishop", f"{KNIGHT} {BISHOP}"),
        ("grasshopper", "d7"),
    ],
)
def test_a_fairy_piece_on_d4_with_an_enemy_on_d6(name, squares):
    position = load_rules("geometric", pieces={"queen": name}).position("8/8/3p4/8/3Q4/8/8/8 w - -")
    assert {str(move)[2:] for move in position.legal_moves()} == set(squares.split())


def test_the_twins_agree_with_the_oracle():
    assert_agrees(pieces=TWINS, count=150)
    assert load_rules(pieces=TWINS).unorthodox_slots() == ()


VARIANTS = {
    "hoppelpoppel": 202_459,
    "newzealand": 200_310,
    "amazon": 318_185,
    "almost": 290_522,
    "knightmate": 139_774,
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_has_fairy_stockfishs_perft(variant):
    assert load_rules(variant).position().perft(4) == VARIANTS[variant]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["chess", *VARIANTS])
def test_a_variant_agrees_with_fairy_stockfish_move_for_move(variant):
    assert_agrees(variant, engine=program("fairy-stockfish"), count=300)


def test_geometric_moves_are_the_pseudo_legal_ones_without_rights():
    rules = load_rules("geometric")
    for game in anymove.random_games(rules, count=3, seed=1, max_plies=200):
        position = game.start
        for move in game.moves:
            board = chess.Board(position.fen())
            assert position.fen().split()[2:4] == ["-", "-"]
            assert set(map(str, position.legal_moves())) == set(map(str, board.pseudo_legal_moves))
            position = position.play(move)


def test_in_geometric_a_king_is_captured_and_having_no_move_loses():
    position = load_rules("geometric").position("k7/8/8/8/8/8/8/R6K w - -")
    assert position.san("a1a8") == "Rxa8"
    assert position.play("a1a8").outcome() == ("1-0", "no-moves")
    assert position.rules.position("k7/8/8/8/8/8/8/7K w - -").outcome() is None
