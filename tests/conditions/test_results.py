"""Results that were once wrong, each with the one that the rules give."""

import json
from functools import reduce

import pytest

from anymove import (
    AnymoveWarning,
    Book,
    Color,
    Condition,
    MoveGenerator,
    OptionError,
    Outcome,
    Position,
    PositionError,
    Ray,
    file_of,
    load_rules,
    random_games,
    random_positions,
)
from anymove_plugins.pieces.plain import rook
from tests.support.command import run
from tests.support.outside import ROOT, shared

INDEX = ROOT.parent / "shared/cases/results/index.json"
CASES = json.loads(INDEX.read_text("utf-8")) if INDEX.exists() else [{"name": "absent"}]


def after(position, moves):
    return reduce(Position.play, moves.split(), position)


@pytest.fixture
def section(tmp_path):
    def load(parent, keys, **more):
        path = tmp_path / "mine.ini"
        path.write_text(f"[mine:{parent}]; {keys}".replace("; ", "\n"))
        return load_rules("mine", plugins=[path], **more)

    return load


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_shared_cases(case):
    output = run(*case.get("args", ()), cwd=shared("cases/results/index.json").parent).stdout
    assert [text for text in case["has"] if text not in output] == [], case["why"]
    assert [text for text in case.get("lacks", ()) if text in output] == [], case["why"]


def is_awake(position):
    return position.clocks()["alarm"] or position.marked("awake")


WAYS_TO_WAKE = {
    "gives_check": {"gives_check": lambda position, attacker, royal: is_awake(position)},
    "moves_as": {
        "pieces": {"r": MoveGenerator("asleep", lambda square, color: [Ray(())])},
        "borrows": {"r": ["rook"]},
        "moves_as": lambda position, square: ["rook"] if is_awake(position) else None,
    },
    "targets": {
        "pieces": {
            "r": MoveGenerator("dozing", targets=lambda p, at: rook(p, at) if is_awake(p) else ())
        }
    },
}
ALARMS = {
    "tally": lambda before, move, after: {"alarm": 1},
    "mark": lambda before, move, after: {"awake": [0]},
}


@pytest.mark.parametrize("alarm", ALARMS)
@pytest.mark.parametrize("way", WAYS_TO_WAKE)
def test_a_king_may_not_step_before_a_rook_that_its_own_move_wakes(way, alarm):
    fields = WAYS_TO_WAKE[way] | {alarm: ALARMS[alarm]}
    rules = load_rules(
        conditions=[Condition("sleep", clocks={"alarm": 0}, marks=["awake"], **fields)]
    )
    position = rules.position("k2r4/8/8/8/8/8/8/4K2R w K - 0 1")
    kings = {str(move) for move in position.legal_moves().only(origins=["e1"])}
    assert kings == {"e1e2", "e1f1", "e1f2", "e1g1"}
    assert "O-O" not in rules.position("k5r1/8/8/8/8/8/8/4K2R w K - 0 1").legal_moves()


def test_a_repetition_is_remembered_however_long_ago():
    rules = load_rules(conditions=["no-move-rule"])
    position = start = rules.position("k7/8/8/8/8/8/8/1R5K w - - 0 1")
    position = after(position, "b1b2 a8a7")
    for _ in range(60):
        position = after(position, "b2b3 a7a6 b3b2 a6a7")
    position = after(position, "b2b1 a7a8")
    assert (position.men(), position.repetitions()) == (start.men(), 2)


def test_a_position_repeats_when_its_castling_rights_come_back():
    again = Condition("again", mark=lambda before, move, after: {"castling": [7]})
    start = load_rules(conditions=[again]).position("k7/8/8/8/8/8/8/4K2R w K - 0 1")
    assert after(start, "h1h2 a8a7 h2h1 a7a8").repetitions() == 2


@pytest.mark.parametrize(
    ("parent", "keys", "fen", "moves"),
    [
        ("janggi", "", None, "e2e2"),
        ("janggi", "", None, "e2e2 e9e9"),
        ("janggi", "", "4k4/9/9/9/9/9/9/9/r3K4/8R w - - 0 1", "e2e2"),
        ("chess", "castlingWins = K", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1"),
        ("shatar", "", "7k/p5pp/8/8/8/8/8/KR6 w - - 0 1", "b1b8"),
    ],
)
def test_a_fen_holds_all_that_the_future_depends_on(section, parent, keys, fen, moves):
    rules = section(parent, keys)
    position = after(rules.position(fen), moves)
    copy = rules.position(position.fen())
    assert (copy.clocks(), copy.outcome()) == (position.clocks(), position.outcome())
    assert any(copy.clocks().values())


def test_a_move_rule_that_a_section_sets_ends_the_game(section):
    start = section("chess", "nMoveRule = 2").position()
    assert not after(start, "Nf3 Nf6 Nc3").outcome()
    assert after(start, "Nf3 Nf6 Nc3 Nc6").outcome() == Outcome.draw("move-rule")


def test_checking_a_pseudo_royal_man_for_ever_loses(section):
    start = section("spartan", "perpetualCheckIllegal = true").position("k7/8/8/8/8/8/8/1R5K w - -")
    assert after(start, "b1a1 a8b8 a1b1 b8a8 " * 2).outcome() == Outcome("0-1", "perpetual-check")


def test_a_promotion_is_read_back_with_the_note_that_follows_it(tmp_path):
    rules = load_rules("judkins", conditions=["antiandernach"])
    game = next(random_games(rules, seed=1, max_plies=2))
    assert "+(=w+B)" in game.pgn()
    (tmp_path / "game.pgn").write_text(game.pgn())
    assert [*Book(rules, tmp_path / "game.pgn")] == [reduce(Position.play, game.moves, game.start)]


def test_a_swapped_general_stays_in_its_palace():
    moves = load_rules("xiangqi", pieces={"king": "knight"}).position().legal_moves()
    assert [str(move) for move in moves.only(origins=["e1"])] == ["e1d3", "e1f3"]


def test_the_generals_of_a_fen_may_not_face_each_other():
    with pytest.raises(PositionError, match="face each other"):
        load_rules("xiangqi").position("4k4/9/9/9/9/9/9/9/9/4K4 w")


def test_a_king_does_not_castle_out_of_its_region(section):
    rules = section("chess", "mobilityRegionWhiteKing = c1 d1 e1 f1")
    moves = rules.position("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1").legal_moves()
    assert ("O-O" in moves, "O-O-O" in moves) == (False, True)


@pytest.mark.parametrize("variant", ["shogi", "placement", "capablanca", "makruk"])
def test_extinction_does_not_end_a_game_at_its_start(variant):
    assert not load_rules(variant, conditions=["extinction"]).position().outcome()


@pytest.mark.parametrize("variant", ["grand", "opulent", "gardner"])
def test_a_conditions_promotions_hold_in_any_variant(variant):
    rules = load_rules(variant, conditions=["kinglet"])
    pawn = next(man for man in rules.position().men().values() if man.letter == "p")
    assert rules.promotions(pawn) == ("k",)


def test_scatter_puts_no_two_shogi_pawns_on_a_file():
    for position in random_positions(load_rules("shogi"), "scatter", count=5, seed=1):
        for color in Color:
            files = [file_of(at) for at, man in position.men(color).items() if man.letter == "p"]
            assert sorted(files) == [*range(9)]


def test_scatter_leaves_the_spare_stones_in_the_pockets():
    for position in random_positions(load_rules("flipello"), "scatter", count=5, seed=1):
        assert position.count_men() + sum(len(position.pocket(color)) for color in Color) == 124


def test_a_section_named_chess_leaves_chess_as_it_is(tmp_path):
    path = tmp_path / "mine.ini"
    path.write_text("[chess:chess]\ndoubleStep = false\n[heir:chess]")
    with pytest.warns(AnymoveWarning, match='line 1: "chess" always means our own'):
        counts = [
            load_rules(name, plugins=[path]).position().perft(1) for name in ("chess", "heir")
        ]
    assert counts == [20, 12]


@pytest.mark.parametrize(
    "wrong",
    [
        {"drops": True},
        {"drops": ["knight"]},
        {"origins": [-244]},
        {"origins": "e2"},
        {"destinations": 3},
    ],
)
def test_picking_moves_by_what_is_no_square_or_letter_is_refused(rules, wrong):
    with pytest.raises(OptionError, match=next(iter(wrong))):
        rules.position().legal_moves().only(**wrong)


def test_moves_are_picked_by_the_names_of_squares(rules):
    moves = rules.position().legal_moves().only(origins=["e2"], destinations=["e4", 20])
    assert [*map(str, moves)] == ["e2e3", "e2e4"]
