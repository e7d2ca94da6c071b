"""The kernel counts most replies without making the move, so open boards try what it skips."""

import pytest

import anymove
from anymove import load_rules

pytest.importorskip("numba", reason="the [fast] extra is not installed")


@pytest.mark.parametrize(
    "pieces",
    [
        {"knight": "mao", "rook": "cannon", "queen": "betza:gQ"},
        {"king": "betza:nNW2", "knight": "betza:NN", "bishop": "betza:mBcpB"},
    ],
)
def test_gates_and_hops_near_a_king_are_not_skipped(pieces):
    from anymove.kernel.bitboard.perft import PerftCounter

    rules = load_rules(pieces=pieces)
    counter = PerftCounter(rules._army)
    for position in anymove.random_positions(rules, "scatter", count=400, seed=1, men="5-16"):
        assert counter.perft(position._state, 2) == position.perft(2), position.fen()
