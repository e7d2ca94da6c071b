"""The rule that a subject breaks is tried early and named, and all positions are fair."""

import re
from collections import Counter

import pytest

from anymove import load_rules
from anymove.testing import cross_validate
from tests.testing.mutation import variants
from tests.testing.mutation.by_hand import GAMES, TUNED, Ataxx, Shogi, Xiangqi


def run(variant, function, count=100, **options):
    return cross_validate(load_rules(variant), function=function, count=count, **options)


def test_three_broken_rules_are_three_reports():
    faults = "pawn-drop-mate", "two-pawns", "no-forced-promotion"
    found = run("shogi", Shogi(*faults)).differences
    assert sorted(each.detail.split('"')[1] for each in found) == sorted(
        TUNED[f][1] for f in faults
    )
    assert any(re.search("because of the pawn on .* on a file", f.explanation) for f in found)


def test_men_that_slide_alike_share_one_report():
    (found,) = run("shogi", Shogi("one-wrong-square"), count=200).differences
    assert found.pieces == ("bishop",)


def test_a_horse_that_ignores_its_leg_is_shown_with_the_blocker():
    (found,) = run("xiangqi", Xiangqi("no-horse-leg"), count=30).differences
    assert (found.detail, found.pieces) == ('it breaks the rule "blocked horse"', ("horse",))
    assert re.search(r"the \w+ on \w+ is in the way", found.explanation)


def test_men_go_by_the_names_of_their_game():
    fen = "3k5/9/9/9/9/9/9/5A3/4N4/4K4 w - - 0 1"
    report = run("xiangqi", lambda given: Xiangqi()(given) + ["f3f4"] * (given == fen), fen=fen)
    (found,) = report.differences
    assert found.pieces == ("adviser",)
    assert "the adviser on f3" in found.explanation


@pytest.mark.parametrize(
    "fault",
    ["generals-face", "no-pass", pytest.param("no-perpetual-check", marks=pytest.mark.slow)],
)
def test_a_rule_that_seldom_comes_up_is_sought(fault):
    variant, rule = TUNED[fault]
    (found,) = run(
        variant, GAMES[variant](fault), count=400 if "check" in fault else 40
    ).differences
    assert found.detail.startswith(f'it breaks the rule "{rule}"')


def test_a_pass_says_which_rules_it_never_reached():
    report = run("xiangqi", Xiangqi(), count=40)
    tried = {rule.name: rule.positions for rule in report.rules}
    assert (tried["Facing"], tried["blocked elephant"], tried["Repetition.chases"]) == (1, 1, 0)
    assert re.search(r"Never reached.*Repetition.chases.*\n.*4 rules never reached.$", str(report))


def test_a_subject_gets_only_men_and_squares_that_its_game_has():
    boards, sound = [], Xiangqi()
    report = run("xiangqi", lambda fen: boards.append(sound.read(fen)[0]) or sound(fen), count=150)
    assert report.passed

    def squares(man):
        return {at for board in boards for at in board if board[at] == man}

    assert squares("A") == {(3, 0), (5, 0), (4, 1), (3, 2), (5, 2)}
    assert squares("B") == {(2, 0), (6, 0), (0, 2), (4, 2), (8, 2), (2, 4), (6, 4)}
    assert all(rank > 4 or (rank > 2 and file % 2 == 0) for file, rank in squares("P"))
    assert all(
        Counter(board.values()) <= Counter("RNBAKABNRCCPPPPPrnbakabnrccppppp") for board in boards
    )


def test_no_disc_floats_in_connect_four():
    rules, boards = load_rules("cfour"), []

    def moves(fen):
        boards.append(Ataxx().read(fen)[0])
        return rules.position(fen).legal_moves()

    assert run("cfour", moves, count=20).passed
    assert any(boards)
    assert all((file, rank - 1) in board for board in boards for file, rank in board if rank)


def test_a_subject_gets_no_clock_that_may_have_ended_its_game():
    clocks, sound = [], Ataxx()
    assert run("ataxx", lambda fen: clocks.append(int(fen.split()[-2])) or sound(fen)).passed
    assert 0 < max(clocks) < 100


@pytest.mark.slow
def test_each_wrong_reading_of_a_variant_gets_one_right_report():
    assert variants.measure("kingofthehill", variants.misread, seed=1, first=60).keys() == {
        "sound",
        "right",
    }
