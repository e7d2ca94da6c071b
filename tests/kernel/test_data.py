"""Conditions of data alone, and smaller boards, on the compiled path."""

from string import ascii_lowercase

import pytest

import anymove
from anymove import Condition, OptionError, Promotion, Variant, load_rules
from tests.kernel.backends import assert_same_games

pytest.importorskip("numba", reason="the [fast] extra is not installed")

HOLED = Variant(
    "holed",
    "rnqk2r/ppppppp/3*3/7/1*5/PPPPPPP/R2KQNR w KQkq - 0 1",
    {"p": "pawn", "n": "knight", "r": "rook", "q": "cannon", "k": "king"},
    "nrq",
)
DATA = {
    "early": {"promotion_squares": range(48, 64), "double_step_squares": range(8, 24)},
    "no-passing": {"en_passant": False, "castling_files": (1, 6)},
    "penned": {"stands": {"k": range(24), "r": range(48)}, "insufficient": True},
    "round": {"joins_edges": True, "insufficient": True},
}


@pytest.mark.parametrize(
    ("variant", "data"),
    [
        *((variant, None) for variant in ("losalamos", "chigorin", "grid", "slippedgrid", HOLED)),
        *(("chess", name) for name in DATA),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_counts_and_games_are_pythons(variant, data):
    rules = load_rules(variant, conditions=[Condition(data, **DATA[data])] if data else [])
    assert_same_games(rules, count=12, seed=1)
    for position in anymove.random_positions(rules, count=6, seed=1, backend="python"):
        assert anymove.perft(position, 3, backend="compiled") == position.perft(3)
        # Both skip some moves of the last two plies, so neither is the other's proof.
        replies = [position.play(move).legal_moves() for move in position.legal_moves()]
        assert position.perft(2) == sum(map(len, replies))


@pytest.mark.parametrize(
    "fields",
    [
        {"move_rule": 20},
        {"repetition": False},
        {"needs": ["berolina"]},
        {"promotion_squares": range(40, 64)},
        {"promoting": {"n": Promotion("q")}, "insufficient": True},
        {"promoting": {"p": Promotion("pq")}, "insufficient": True},
        {"pieces": {"+p": "king"}, "promoting": {"p": Promotion("+")}, "insufficient": True},
        {"counters": {"lives": 3}},
    ],
)
def test_other_data_goes_to_the_other_kernel(fields):
    rules = load_rules(conditions=[Condition("mine", **fields)])
    assert_same_games(rules, count=4, seed=1, claim_draws=True)


def test_too_many_kinds_of_men_are_refused():
    pieces = dict.fromkeys([*ascii_lowercase, *(f"+{letter}" for letter in "abcdef")], "king")
    position = load_rules(Variant("many", "k2/3/3/K1Z w - -", pieces, "a")).position()
    with pytest.raises(OptionError, match="more than 31 kinds of men"):
        anymove.perft(position, 2, backend="compiled")
