"""Boards of other sizes: their squares, their men, and plugins that were written for 64 squares."""

import pickle
import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anymove
from anymove import (
    Color,
    Condition,
    MoveError,
    MoveGenerator,
    NotationError,
    OptionError,
    PluginError,
    Ray,
    Variant,
    file_of,
    load_rules,
    parse_square,
    rank_of,
    square_at,
    walk,
)
from anymove.rules.internals import state_of
from anymove.rules.legal.trial import targets_by_trial
from anymove.rules.move_list import Moves
from tests.support.command import run
from tests.support.outside import module

PIECES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}


def test_a_square_has_one_number_on_every_board():
    assert [*map(parse_square, ["h8", "i1", "a9", "o15", "p16"])] == [63, 64, 72, 224, 255]
    places = [(file_of(square), rank_of(square)) for square in range(256)]
    assert [square_at(*place) for place in places] == list(range(256))


@pytest.mark.parametrize(
    ("variant", "counts"),
    [("capablanca", [28, 784, 25_228]), ("losalamos", [10, 100, 1_212, 14_332])],
)
def test_perft_is_as_cute_chess_counts(variant, counts):
    position = load_rules(variant).position()
    assert [position.perft(depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant",
    "ai-wok asean capablanca caparandom chancellor codrus courier embassy giveaway gothic grand "  # noqa: SIM905
    "gustav3 janus judkins losalamos makruk minishogi modern placement seirawan shogi".split(),
)
def test_random_games_are_as_in_fairy_stockfish(variant):
    pyffish, rules = module("pyffish"), load_rules(variant)
    game = next(anymove.random_games(rules, seed=2, max_plies=130))
    position = game.start
    for move in game.moves:
        if position.ply % 7 == 0:
            theirs = pyffish.legal_moves(variant, position.fen(), [], rules.chess960)
            assert sorted(map(str, position.legal_moves())) == sorted(theirs), position.fen()
            assert (
                rules.position(pyffish.get_fen(variant, position.fen(), [])).men() == position.men()
            )
        position = position.play(move)


@st.composite
def starts(draw):
    files, ranks = draw(st.integers(5, 16)), draw(st.integers(5, 16))
    back = "r" + "".join(draw(st.sampled_from("nbq1")) for _ in range(files - 3)) + "kr"
    middle = ["".join(draw(st.sampled_from("1111111*")) for _ in back) for _ in range(ranks - 4)]
    rows = "/".join([back, "p" * files, *middle, "P" * files, back.upper()])
    return re.sub("1+", lambda run: str(len(run[0])), rows) + " w KQkq - 0 1"


@settings(max_examples=6)
@given(starts(), st.integers(0, 999), st.sampled_from(["nightrider", "betza:mRcpR", "betza:nN"]))
def test_on_any_board_the_tables_agree_with_trial_and_with_functions(start, seed, knight):
    variant, rng = Variant("drawn", start, PIECES | {"n": knight}), anymove.Rng(seed)
    rules, plain = load_rules(variant), load_rules(variant, pieces={"rook": "plain-rook"})
    try:
        position = rules.position()
    except anymove.PositionError:  # A far leap may check the king at home.
        return
    assert position.fen() == start
    for _ in range(60):
        if not (moves := position.legal_moves()):
            break
        move = rng.choice(moves)
        if position.ply % 5 == 0:
            state = state_of(position)
            assert moves == Moves(state, targets_by_trial(state))
            assert moves == plain.position(position.fen()).legal_moves()
            assert position.parse_move(position.san(move)) == position.parse_move(str(move)) == move
        position = position.play(move)
    assert pickle.loads(pickle.dumps(position)) == position == rules.position(position.fen())


def test_a_missing_square_stops_a_rider_but_not_a_leaper():
    variant = Variant("holed", "k4/5/5/1*3/NR2K w - - 0 1", PIECES)
    position = load_rules(variant).position()
    assert {*map(str, position.legal_moves().only(origins=[0, 1]))} == {
        "a1b3",
        "a1c2",
        "b1c1",
        "b1d1",
    }
    assert str(position).splitlines()[3] == "2 .   . . ."
    assert position._repr_svg_().count("<rect") == 24


def test_a_capture_explodes_on_the_j_file():
    rules = load_rules("capablanca", conditions=["atomic"])
    position = rules.position("k7nr/9b/10/10/10/10/10/K8R w - -").play("Rxj7")
    assert position.fen() == "k9/10/10/10/10/10/10/K9 b - - 0 1"


def test_san_knows_which_letters_are_files_and_which_ranks_exist(rules):
    wide = load_rules("courier").position()
    assert wide.san(wide.parse_move("k3")) == "k3"
    assert rules.position().play("e4").play("e5").san("ke2") == "Ke2"
    with pytest.raises(MoveError, match="not a move"):
        rules.position().play("e9")


@pytest.mark.parametrize(
    ("variant", "fen", "cause"),
    [
        ("capablanca", "4k3/8/8/8/8/8/8/4K3 w - -", "8 files and 8 ranks, but capablanca has 10"),
        ("chess", "k9/10/10/10/10/10/10/K9 w - -", "10 files and 8 ranks, but chess has 8"),
        ("chess", "k16/17/K16 w - -", "17 files; the limit is 16"),
        ("chess", "k/" + "1/" * 16 + "K w - -", "18 ranks; the limit is 16"),
        ("gustav3", "k9/10/10/10/10/10/10/K9 w - -", "a2 does not exist"),
    ],
)
def test_a_fen_of_another_size_is_refused(variant, fen, cause):
    with pytest.raises(NotationError, match=cause):
        load_rules(variant).position(fen)


def test_what_has_no_meaning_on_a_board_is_refused_by_name():
    with pytest.raises(OptionError, match=r'"kingofthehill" does not fit modern.*no four central'):
        load_rules("modern", conditions=["kingofthehill"])
    for generator in "plausible", "tricky", "chess960":
        with pytest.raises(OptionError, match=generator):
            anymove.random_positions(load_rules("capablanca"), generator)


@pytest.mark.slow
def test_jobs_play_the_same_games_from_scattered_positions():
    words = (
        "play",
        "--variant",
        "shogi",
        "-n",
        4,
        "--seed",
        1,
        "--from",
        "scatter",
        "--max-plies",
        20,
    )
    assert run(*words, "--jobs", 2).stdout == run(*words).stdout


def test_caparandom_draws_balanced_starts_with_every_pawn_guarded():
    rules = load_rules("caparandom")
    for position in anymove.random_positions(rules, "caparandom", count=20, seed=1):
        rank = position.fen().partition("/")[0]
        assert re.fullmatch(".*r.*k.*r.*", rank)
        assert (
            (rank.index("b") + rank.rindex("b")) % 2 == (rank.index("q") + rank.index("a")) % 2 == 1
        )
        assert all(position.attackers(at, Color.BLACK) for at in rules.board.rank(1, Color.BLACK))


def by_arithmetic(square, color):
    return [Ray([square + 8])] if square < 56 else []


TABLE = [walk(at, (0, 1), 1) for at in range(64)]


def from_a_table(square, color):
    return [Ray(TABLE[square])]


@pytest.mark.parametrize("variant", ["capablanca", "losalamos"])
@pytest.mark.parametrize("rays", [by_arithmetic, from_a_table])
def test_a_piece_for_64_squares_works_there_and_is_refused_elsewhere(variant, rays):
    pieces = {"queen": MoveGenerator("old", rays)}
    assert load_rules(pieces=pieces).position("k7/8/8/8/8/8/8/KQ6 w - -").reach("b1") == (9,)
    with pytest.raises(PluginError, match=r"test_boards.py, line \d+.*(walk|square_at)"):
        load_rules(variant, pieces=pieces)


def test_a_condition_that_calculates_with_squares_is_refused_with_its_line():
    old = Condition("old", restrict=lambda _, moves: [m for m in moves if m.destination // 8 == 2])
    assert len(load_rules(conditions=[old]).position().legal_moves()) == 12
    with pytest.raises(PluginError, match=r"test_boards.py, line \d+.*arithmetic"):
        load_rules("capablanca", conditions=[old]).position().legal_moves()


@cache
def beside(square, files):
    return walk(square, (files, 0), 1)


def test_a_cache_around_walk_does_not_keep_another_boards_answer():
    def sweep(before, move, after):
        return dict.fromkeys(beside(move.destination, 1))

    condition = Condition("sweep", after_capture=sweep)
    narrow = load_rules(conditions=[condition]).position("k7/8/8/7p/8/8/8/K6R w - -")
    wide = load_rules("capablanca", conditions=[condition]).position(
        "k9/10/10/7pp1/10/10/10/K6R2 w - -"
    )
    assert len(narrow.play("Rxh5").men()) == len(wide.play("Rxh5").men()) == 3
