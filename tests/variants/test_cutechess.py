"""The variants that Cute Chess referees: its reference games, and the endings that those miss."""

import json
from functools import partial

import pytest

from anymove import load_rules
from tests.support.outside import shared

VARIANTS = """5check andernach berolina checkless chessgi chigorin coregal displacedgrid extinction
grid gridolina kinglet loop losers pocketknight rifle shatranj shoot slippedgrid suicide threekings
twokings twokingssymmetric""".split()  # noqa: SIM905


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_reference_games_replay(variant):
    rules = load_rules(variant)
    # Cute Chess keeps the castling rights of a king that has been captured.
    read = partial(rules.position, warn=lambda message: None)
    for game in map(json.loads, shared(f"variants/{variant}.jsonl").read_text().splitlines()):
        position = rules.position()
        assert position == rules.position(game["start"])
        for ply, (move, count) in enumerate(
            zip(words(game["moves"]), words(game["counts"]), strict=True)
        ):
            assert len(position.legal_moves()) == int(count), position.fen()
            if sample := game["positions"].get(str(ply)):
                assert position == read(sample[0])
                for same in position, read(sample[0]):
                    assert sorted(map(str, same.legal_moves())) == sorted(sample[1].split())
            position = position.play(move)
        assert position.men() == read(game["end"]).men()
        result = position.outcome().result if position.outcome() else "*"
        assert ("1/2-1/2" if position.claim() else result) == game["result"], position.fen()


def words(value):
    return value.split() if isinstance(value, str) else value
