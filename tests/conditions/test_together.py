"""Rules that are each right alone stay right beside one another."""

from functools import reduce

from anymove import ROYAL, Condition, Facing, Forbid, Position, Variant, load_rules


def test_a_check_mates_in_checkless_chess_if_a_later_rule_bars_its_answers():
    no_flight = Condition("no-flight", clauses=[Forbid("flight", ROYAL)])
    rules = load_rules(conditions=["checkless", no_flight])
    # The king may not flee, and Qe2 would block with a check that does not mate.
    assert "c4c2" in rules.position("r3k2r/8/5B2/8/2qn2Q1/7N/5K2/R6R b - -").legal_moves()


def test_an_effect_sees_that_its_move_repeats_a_position():
    seen = []
    watching = Condition("c", after_move=lambda _, move, after: seen.append(after.repetitions()))
    start = load_rules(conditions=[watching]).position()
    reduce(Position.play, ["Nf3", "Nf6", "Ng1", "Ng8"], start)
    assert seen[-1] == 2


def test_kings_may_not_face_each_other_across_joined_edges():
    rules = load_rules(conditions=[Condition("c", clauses=[Facing()], joins_edges=True)])
    assert "b5b4" not in rules.position("8/7p/8/1k6/3KP3/8/8/8 b - -").legal_moves()
    # Each way round has one screen, so neither may leave the rank.
    moves = rules.position("8/7p/8/8/1k1P1K1N/8/8/8 w - -").legal_moves()
    assert {move.origin for move in moves} == {rules.board.number_of("f4")}


def test_a_king_does_not_castle_where_the_knight_does():
    men = {"k": "king", "r": "rook", "n": "knight"}
    variant = Variant("v", "r4k2n1r/11/11/11/11/R4K2N1R w KQkq - 0 1", men, "nr")
    start = load_rules(variant, conditions=[Condition("c", castling_men="nr")]).position()
    assert start.marked("castling")
    kings = start.legal_moves().only(origins=["f1"])
    assert sorted(map(str, kings)) == ["f1e1", "f1e2", "f1f2", "f1g1", "f1g2"]
