import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anymove
from anymove import MoveGenerator, Ray, Rng, load_rules, walk
from anymove.pieces import tables
from anymove_plugins.pieces.pawn import pawn
from tests.support.plugins import SLOTS, armies, as_function, starts, swapped


def targets(position, origin):
    return {str(move)[2:] for move in position.legal_moves() if str(move).startswith(origin)}


def facts(position):
    moves = {move: position.san(move) for move in position.legal_moves()}
    return position.fen(), moves, position.checkers(), position.outcome(), position.claim()


@pytest.mark.slow
@settings(max_examples=25)
@given(armies(), st.integers(0, 999), st.sampled_from(["chess", "chess", "chess", "geometric"]))
def test_the_tables_equal_the_general_path_for_any_rays(army, seed, variant):
    tabled = swapped(variant, **army)
    general = swapped(variant, **{slot: as_function(piece) for slot, piece in army.items()})
    rng = Rng(seed)
    for position in starts(tabled, seed):
        twin = general.position(position.setup())
        for _ in range(6):
            assert facts(position) == facts(twin)
            assert tabled.position(position.setup()) == position
            assert general.position(twin.setup()) == twin
            if moves := position.legal_moves():
                move = rng.choice(moves)
                assert position.parse_move(position.san(move)) == move
                position, twin = position.play(move), twin.play(move)


def test_a_camel_gives_check_mates_and_forbids_castling():
    rules = load_rules(pieces={"knight": "camel"})
    assert rules.position("4k3/8/8/8/3n4/8/8/4K2R w K -").checkers() == (chess.D4,)
    assert "g1" not in targets(rules.position("4k3/8/8/8/4n3/8/8/4K2R w K -"), "e1")
    assert "g1" in targets(rules.position("4k3/8/8/8/8/4n3/8/4K2R w K -"), "e1")
    assert rules.position("6rk/6pp/8/8/3N4/8/8/K7 w - -").san("d4g5") == "Ng5#"


def test_a_nightrider_pins():
    rules = load_rules(pieces={"knight": "nightrider"})
    assert targets(rules.position("7k/3n4/8/8/8/1R6/8/K7 w - -"), "b3") == set()
    assert len(targets(rules.position("7k/8/3n4/8/8/1R6/8/K7 w - -"), "b3")) == 14


def test_one_move_may_block_two_checks():
    def bent(square, color):
        return [Ray([chess.A3, chess.A1])] if square == chess.C4 else []

    rules = swapped(knight=MoveGenerator("bent", rays=bent))
    assert targets(rules.position("r5k1/8/8/8/2n5/7R/8/K7 w - -"), "h3") == {"a3"}


def test_a_check_by_two_ways_needs_both_blocked():
    def two_ways(square, color):
        return [Ray([via, chess.A1]) for via in (chess.B2, chess.A2) if square == chess.B3]

    rules = swapped(knight=MoveGenerator("moo", rays=two_ways))
    assert targets(rules.position("6k1/8/8/8/8/1n6/7R/K7 w - -"), "h2") == set()
    assert targets(rules.position("6k1/8/8/8/8/1n6/P6R/K7 w - -"), "h2") == {"b2"}


def test_a_man_may_not_become_a_grasshoppers_hurdle():
    position = load_rules(pieces={"queen": "grasshopper"}).position("q5k1/8/8/8/8/8/7R/K7 w - -")
    assert "a2" not in targets(position, "h2")
    assert "b2" in targets(position, "h2")


def test_a_function_may_tell_promotions_apart():
    def dreads_queens(position, square):
        if position.piece_at(chess.A8) == (anymove.Color.WHITE, "q"):
            yield chess.A1

    rules = swapped(knight=MoveGenerator("odd", targets=dreads_queens))
    position = rules.position("8/P7/7k/7n/8/8/8/K7 w - -")
    assert targets(position, "a7") == {"a8b", "a8n", "a8r"}
    assert position.perft(1) == 6


def test_a_swapped_king_castles_and_keeps_its_own_move_to_g1():
    position = load_rules(pieces={"king": "rook"}).position("k7/p7/8/8/8/8/8/4K2R w K -")
    assert (position.san("e1g1"), position.san("e1h1")) == ("Kg1", "O-O")
    assert {"g1", "h1"} <= targets(position, "e1")


def test_whatever_sits_in_the_pawn_slot_promotes_and_resets_the_clock():
    position = load_rules(pieces={"pawn": "knight"}).position("k7/8/6P1/8/8/8/8/K7 w - - 9 9")
    assert {"h8q", "f8n", "e7"} <= targets(position, "g6")
    assert position.play("g6e7").halfmove_clock == 0


def test_pawns_that_go_back_and_forth_repeat_the_position():
    position = load_rules(pieces={"pawn": "king"}).position("k7/7p/8/8/8/8/7P/K7 w - -")
    for move in ["h2h1", "h7g7", "h1h2", "g7h7"] * 4:
        position = position.play(move)
    assert position.outcome() == ("1/2-1/2", "fivefold-repetition")


def retreating(square, color):
    yield from pawn(square, color)
    yield Ray(walk(square, (0, -color.forward), 2), capture=False)


@pytest.mark.parametrize(
    ("fen", "moves", "claim"),
    [
        ("k7/8/8/8/3pP3/8/8/7K b - -", "Kb8 Kg1 Ka8 Kh1 Kb8 e4e2 Ka8 e2e4", None),
        ("k7/8/8/8/3p4/8/4P3/7K w - -", "e2e4" + " Kb8 e4e2 Ka8 e2e4" * 2, "threefold-repetition"),
    ],
)
def test_an_en_passant_right_that_comes_back_counts_in_repetition(fen, moves, claim):
    position = swapped(pawn=MoveGenerator("retreating", rays=retreating)).position(fen)
    for move in moves.split():
        position = position.play(move)
    assert (position.en_passant, position.claim()) == (chess.E3, claim)


@pytest.mark.parametrize("form", [lambda generator: generator, as_function])
def test_a_double_step_that_captured_survives_the_fen(form):
    def lunging(square, color):
        yield from pawn(square, color)
        yield Ray(walk(square, (0, color.forward), 2), quiet=False)

    rules = swapped(pawn=form(MoveGenerator("lunging", rays=lunging)))
    position = rules.position("k7/8/8/3pn3/8/4P3/8/7K w - -").play("e3e5")
    assert rules.position(position.fen()).en_passant == position.en_passant == chess.E4


@pytest.mark.parametrize("form", [lambda generator: generator, as_function])
def test_a_pawn_that_cannot_capture_on_the_skipped_square_just_walks_there(form):
    def berolina(square, color):
        yield Ray(walk(square, (0, color.forward), 1), quiet=False)
        yield Ray(walk(square, (0, color.forward), 2), capture=False)
        for side in -1, 1:
            yield Ray(walk(square, (side, color.forward), 1), capture=False)

    rules = swapped(pawn=form(MoveGenerator("berolina", rays=berolina)))
    position = rules.position("k7/3p4/8/4P3/8/8/8/K7 b - -").play("d7d5")
    assert position.play("e5d6").fen() == "k7/8/3P4/3p4/8/8/8/K7 b - - 0 2"


@pytest.mark.parametrize(
    ("pieces", "men", "drawn"),
    [
        ({"knight": "plain-knight"}, "K1N5", True),
        ({"knight": "amazon"}, "K1N5", False),
        ({"knight": "amazon"}, "K1B5", True),
        ({"king": "knight"}, "K1B5", False),
        ({"king": "knight"}, "K7", True),
    ],
)
def test_material_draws_hold_only_for_the_variants_own_pieces(pieces, men, drawn):
    position = load_rules(pieces=pieces).position(f"k7/8/8/8/8/8/8/{men} b - -")
    assert (position.outcome() == ("1/2-1/2", "insufficient-material")) == drawn


@pytest.mark.parametrize("slot", SLOTS)
@pytest.mark.parametrize("picker", ["uniform", "piece-first"])
def test_an_equivalent_generator_plays_the_same_game(rules, slot, picker):
    twin = load_rules(pieces={slot: f"plain-{slot}"})
    games = (next(anymove.random_games(each, seed=5, picker=picker)) for each in (rules, twin))
    assert len({(game.moves, game.termination) for game in games}) == 1


def test_two_sets_of_rules_work_side_by_side(rules):
    camels = load_rules(pieces={"knight": "camel"})
    assert targets(camels.position(), "b1") == {"a4", "c4"}
    assert targets(rules.position(), "b1") == {"a3", "c3"}


def test_the_tables_stay_within_their_budget_and_right(monkeypatch):
    monkeypatch.setattr(tables, "MAX_ENTRIES", 500)
    rules = load_rules()
    assert rules.position().perft(4) == 197_281
    men = [man for peers in rules._army.men.values() for man in peers]
    known = {id(table): table.known for man in men for table in (man.moves, man.attacks)}
    assert 0 < sum(map(len, known.values())) <= 500


@pytest.mark.slow
@settings(max_examples=25)
@given(armies(), st.integers(0, 999), st.sampled_from(["chess", "chess", "chess", "geometric"]))
def test_perft_skips_only_moves_that_change_no_reply(army, seed, variant):
    for position in starts(swapped(variant, **army), seed):
        afters = map(position.play, position.legal_moves())
        assert position.perft(2) == sum(len(after.legal_moves()) for after in afters)
        checks = [move for move in position.legal_moves() if position.play(move).checkers()]
        assert position.checks() == checks
