"""Conditions that are hard to combine."""

import pytest

import anymove
from anymove import OptionError, load_rules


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
    assert {game.termination for game in games}.isdisjoint({"endless"})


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


def test_each_condition_is_asked_only_about_the_men_that_borrow_by_it():
    rules = load_rules("cambodian", conditions=["relay"])
    position = rules.position("4k3/8/8/8/8/2N5/8/3K4 w D 0 0 1")  # The knight guards its king.
    assert ("Kf2" in position.legal_moves(), "Ke3" in position.legal_moves()) == (True, False)


IDLE = anymove.Condition("idle", after_move=lambda before, move, after: None)


@pytest.mark.parametrize("pieces", [{}, {"rook": "cannon", "knight": "mao"}])
@pytest.mark.parametrize(
    "variant", ["coregal", "twokings", "gryphon", "superandernach", "petrified", "knightrelay"]
)
def test_the_moves_that_go_untried_are_legal(variant, pieces):
    """An effect that is a function has every move tried."""
    quick, tried = (load_rules(variant, pieces=pieces, conditions=each) for each in ([], [IDLE]))
    rng, position = anymove.Rng(1), quick.position()
    while not position.outcome() and position.fullmove_number < 90:
        assert position.legal_moves() == tried.position(position.fen()).legal_moves()
        position = position.play(rng.choice(position.legal_moves()))
