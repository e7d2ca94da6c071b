"""Any built-in conditions, on any variant, either play to the end or are refused by name."""

import pickle

import pytest

import anymove
from anymove import OptionError, PositionError, load_rules
from anymove.host.contracts import CONDITION, VARIANT
from anymove.host.selection import load_catalog, select_rules
from tests.release.names import LATER_VARIANTS
from tests.variants.test_cutechess import NEWER

SWAPS = {}, {}, {}, {"rook": "plain-rook"}, {"black.rook": "cannon"}


@pytest.fixture(scope="module")
def catalog():
    return load_catalog()


def plays_or_is_refused(catalog, seed):
    """Whether the rules that a seed draws could be played."""
    rng = anymove.Rng(seed)
    variants = [name for name in (*LATER_VARIANTS, *NEWER) if not name.startswith("gomoku")]
    variant = rng.choice(variants) if rng.below(2) else "chess"
    names = [rng.choice(catalog.names(CONDITION)) for _ in range(1 + rng.below(3))]
    pieces = rng.choice(SWAPS) if "r" in catalog.find(VARIANT, variant).item.pieces else {}
    try:
        rules = select_rules(catalog, variant, conditions=names, pieces=pieces)
        position = rules.position()
    except (OptionError, PositionError) as error:
        assert any(name in str(error) for name in names), (variant, names)  # noqa: PT017
        return False
    game = next(anymove.random_games(rules, seed=seed))
    assert game.result != "*"
    for move in game.moves[:400]:
        if position.ply % 37 == 9:
            moves = position.legal_moves()
            assert len(moves) == len(set(moves)) == position.perft(1), position
            assert position.checks() == [m for m in moves if position.play(m).checkers()], position
            assert position.parse_move(position.san(move)) == move, position
            copy = rules.position(position.fen(shredder=position.chess960))
            assert copy == position == pickle.loads(pickle.dumps(position))
            assert copy.legal_moves() == moves, position
        position = position.play(move)
    return True


@pytest.mark.slow
@pytest.mark.parametrize("first", range(100, 180, 20))
def test_many_combinations(catalog, first):
    assert sum(plays_or_is_refused(catalog, seed) for seed in range(first, first + 20)) > 5


def test_a_refusal_has_the_names_that_were_typed():
    with pytest.raises(OptionError, match='"berolina" and "horde" cannot be combined'):
        load_rules(conditions=["berolina", "horde"])
    with pytest.raises(OptionError, match='"gridolina" and "chessgi" cannot be combined'):
        load_rules("gridolina", conditions=["chessgi"])


@pytest.mark.parametrize("conditions", [[], ["coregal"]])
def test_checks_that_answer_each_other_for_ever_are_no_mates(conditions):
    rules = load_rules("checkless", pieces={"rook": "cannon"}, conditions=conditions)
    if not conditions:
        position = rules.position("6r1/1q3R1K/8/8/8/R6k/8/6Qr w - - 110 56")
        assert all(position.play(move).outcome() for move in position.checks())
    games = anymove.random_games(rules, count=2, seed=1)
    assert all(game.result != "*" for game in games)


def test_a_game_that_nothing_can_end_is_drawn(monkeypatch):
    monkeypatch.setattr("anymove.rules.game.LONGEST_GAME", 300)
    game = next(anymove.random_games(load_rules("loop", conditions=["no-check"]), seed=1))
    assert (len(game.moves), game.result, game.termination) == (300, "1/2-1/2", "endless")


def test_data_alone_may_take_away_every_ending(monkeypatch):
    monkeypatch.setattr("anymove.rules.game.LONGEST_GAME", 300)
    never = anymove.Condition("never", move_rule=False, repetition=False, insufficient=False)
    games = anymove.random_games(load_rules(conditions=[never]), fen="k7/8/8/8/8/8/8/K7 w - -")
    assert next(games).termination == "endless"


def test_a_king_that_no_pocket_can_hold_is_just_captured():
    position = load_rules("crazyhouse", conditions=["horde"]).position("k6r/8/8/8/8/8/P7/7K b - -")
    assert position.play("Rxh1").fen() == "k7/8/8/8/8/8/P7/7r[] w - - 0 2"
