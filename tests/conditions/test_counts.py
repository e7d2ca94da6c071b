"""The counts of makruk and its kin."""

import pytest

from anymove import Outcome, Rng, load_rules
from tests.support.outside import module

ENDGAMES = [
    "8/8/8/k7/P7/8/8/2R3RK b",
    "8/8/2n5/k7/P7/8/8/2NN3K b",
    "3k4/8/8/P7/8/2s5/1S6/1S5K w",
    "3k4/2n5/8/8/2R5/8/8/1N5K w",
    "k7/r7/8/8/8/8/8/RN5K w",
]


@pytest.mark.parametrize("fen", ENDGAMES)
@pytest.mark.parametrize("variant", ["makruk", "cambodian", "asean", "sittuyin", "makpong"])
def test_a_count_starts_and_runs_as_in_pyffish(variant, fen):
    pyffish, rules, rng = module("pyffish"), load_rules(variant), Rng(2)
    fen = (fen.replace("S", "B").replace("s", "b") if variant == "asean" else fen) + " - - 0 60"
    position = rules.position(fen)
    for _ in range(24):
        if position.outcome():
            break
        move = rng.choice(position.captures() or position.legal_moves())
        fen, position = pyffish.get_fen(variant, fen, [str(move)]), position.play(move)
        limit, count = fen.split()[3:5]
        theirs = (
            {"limit": 0, "count": 0} if limit == "-" else {"limit": int(limit), "count": int(count)}
        )
        assert position.clocks() == theirs, fen
        assert rules.position(position.fen()).clocks() == theirs


def test_two_rooks_and_a_knight_have_three_moves_to_mate():
    position = load_rules("makruk").position("8/8/8/3k4/8/8/s7/RRN4K w - 0 0 1").play("Rxa2")
    for move in "Kd6", "Kh2", "Kd5", "Kh1", "Kd6":
        assert not (position := position.play(move)).outcome()
    assert position.play("Kh2").outcome() == Outcome.draw("counting")


def test_a_fen_keeps_the_clock_of_a_move_rule():
    position = load_rules("sittuyin").position("k7/p7/8/8/8/8/P7/KR6[] w - - 149 90").play("Rb2")
    assert position.rules.position(position.fen()).outcome() == Outcome.draw("seventyfive-moves")
