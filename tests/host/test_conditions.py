"""Conditions that an outsider might write, how they combine, and what happens when one is wrong."""

import chess
import pytest

import anymove
from anymove import Color, Condition, Move, OptionError, Outcome, Piece, PluginError, load_rules
from tests.support.client import Client, bestmoves, errors
from tests.support.command import refusal
from tests.support.plugins import offering, write_plugin


def under(fen=None, variant="chess", **fields):
    return load_rules(variant, conditions=[Condition("mine", **fields)]).position(fen)


def texts(moves):
    return set(map(str, moves))


def test_a_condition_may_restrict_even_a_promotion():
    def no_queens(position, moves):
        return (move for move in moves if move.promotion != "q")

    position = under("7k/P7/8/8/8/8/8/K7 w - -", restrict=no_queens)
    assert texts(position.legal_moves()) == {"a1a2", "a1b1", "a1b2", "a7a8b", "a7a8n", "a7a8r"}
    assert position.perft(1) == 6


def test_a_man_that_returns_after_its_capture_may_give_check():
    def circe(before, move, after):
        taken = before.piece_at(move.destination)
        return {chess.A8: taken} if taken == (Color.BLACK, "r") else None

    assert "h2h5" not in under("6k1/8/8/7r/8/8/7R/K7 w - -", after_capture=circe).legal_moves()
    position = under("6k1/8/8/7r/8/8/7R/1K6 w - -", after_capture=circe).play("h2h5")
    assert position.fen() == "r5k1/8/8/7R/8/8/8/1K6 b - - 0 1"


def test_a_disabled_man_gives_no_check_and_a_king_is_still_never_captured():
    def is_free(position, square, *_):
        man = position.piece_at(square)
        observers = position.attackers(square, man.color.other)
        return all(position.piece_at(at).letter != man.letter for at in observers)

    position = under("k3r3/8/8/8/8/8/7R/4K3 w - -", gives_check=is_free)
    assert position.checkers() == (chess.E8,)
    after = position.play("h2h8")  # Which answers the check by paralysing the rook.
    assert "e8e1" not in after.legal_moves()
    assert after.pass_turn().checkers() == ()


def test_every_move_may_have_an_effect():
    def leave_a_pawn(before, move, after):
        return {move.origin: Piece(before.turn.other, "p")}

    position = under("k7/8/8/8/8/8/1R6/K7 w - -", after_move=leave_a_pawn)
    assert texts(position.legal_moves()) == {"a1a2", "a1b1"}  # A pawn on b2 would give check.


def test_promotion_squares_are_mirrored_for_black_as_makruk_needs():
    position = under("6k1/8/8/P7/7p/8/8/K7 w - -", promotion_squares=range(40, 64), promotions="q")
    assert "h4h3q" in position.play("a5a6q").legal_moves()


def test_an_outcome_leaves_no_move_and_is_marked_like_mate():
    def first_blood(position):
        return Outcome.win(position.turn.other, "first-blood") if len(position.men()) < 32 else None

    position = under(outcome=first_blood).play("e4").play("d5")
    assert position.san("e4d5") == "exd5#"
    after = position.play("exd5")
    assert (after.outcome(), len(after.legal_moves())) == (("1-0", "first-blood"), 0)


@pytest.mark.parametrize(
    ("fields", "men", "drawn"),
    [
        ({"castling": False}, "KN6", True),
        ({"restrict": lambda position, moves: moves}, "KN6", False),
        ({"restrict": lambda position, moves: moves}, "K7", True),
        ({"outcome": lambda position: None}, "K7", False),
        ({"outcome": lambda position: None, "insufficient": True}, "KN6", True),
        ({"insufficient": lambda position: True}, "KR6", True),
    ],
)
def test_material_is_a_draw_only_where_a_condition_cannot_make_it_win(fields, men, drawn):
    assert bool(under(f"7k/8/8/8/8/8/8/{men} w - -", **fields).outcome()) == drawn


def test_atomic_with_king_of_the_hill_ends_either_way():
    rules = load_rules("atomic", conditions=["kingofthehill"])
    position = rules.position("kn6/8/8/8/8/4K3/8/1R6 w - -")
    assert position.play("Kd4").outcome() == ("1-0", "king-of-the-hill")
    assert position.play("Rxb8").outcome() == ("1-0", "explosion")
    assert position != load_rules("atomic").position(position.fen())


def test_a_pair_that_disagrees_is_refused_by_name():
    with pytest.raises(OptionError, match=r'"coregal" and "no-check" cannot be combined.* royal'):
        load_rules("coregal", conditions=["no-check"])


def endless(position, moves):
    while True:
        yield Move(0, 63)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"restrict": lambda position, moves: None}, "None in place of some of its moves"),
        ({"restrict": endless}, "gave a1h8, which is none of the moves"),
        ({"restrict": lambda position, moves: (1 / 0 for _ in moves)}, "ZeroDivisionError"),
        ({"after_move": lambda *_: [1]}, "in place of a dict"),
        ({"after_move": lambda *_: {64: None}}, "off the board"),
        ({"after_move": lambda *_: {0: "Q"}}, "no piece of this variant"),
        ({"after_move": lambda *_: {0: Piece(Color.WHITE, "k")}}, "a second king"),
        ({"after_move": lambda before, move, after: after.legal_moves()}, "its own answer"),
        ({"tally": lambda *_: {"x": 1}}, "no pocket, counter or clock"),
        ({"tally": lambda *_: {(0, "lives"): "one"}, "counters": {"lives": 0}}, "of a number"),
        ({"counters": None}, "needs counters to be a dict"),
        ({"pieces": {"knight": "camle"}}, 'condition "mine" names the unknown'),
        ({"outcome": lambda position: "1-0"}, "in place of None, or an Outcome"),
        ({"outcome": lambda position: Outcome("win", "x")}, "in place of None, or an Outcome"),
        ({"connects": lambda *_: 1 / 0}, "ZeroDivisionError: division by zero in connects"),
        ({"double_steps": lambda *_: {99: 1}}, "in place of a dict of squares"),
        ({"royal": 3}, "needs royal to be letters"),
        ({"restrict": "captures"}, "needs restrict to be a function"),
        ({"needs": "atomic"}, "needs needs to be a list"),
    ],
)
def test_a_faulty_condition_is_held_to_its_contract(fields, cause):
    with pytest.raises(PluginError, match=cause):
        under(**fields).play("e4")


def test_a_fault_names_its_file_line_and_position_and_the_engine_lives(tmp_path):
    body = """
    def faulty(position):
        raise KeyError("oops")

    @hookimpl
    def anymove_conditions():
        return [Condition("faulty", outcome=faulty)]

    @hookimpl
    def anymove_variants():
        return [load_rules().variant._replace(name="wrong", conditions=["faulty"])]
    """
    path = write_plugin(tmp_path, body)
    message = refusal("play", "--plugin", path, "--condition", "faulty")
    assert f"({path}, line 3)" in message
    assert f"'oops' in outcome in the position {chess.STARTING_FEN}" in message
    with Client() as client:
        said = client.set(Plugins=path, UCI_Variant="wrong") + client.ask("go")
        assert ("oops" in errors(said)[0], bestmoves(said)) == (True, ["0000"])
        client.set(UCI_Variant="chess")
        assert chess.Board().parse_uci(client.move())


def test_a_plugin_keeps_a_name_that_we_took_later():
    mao = anymove.MoveGenerator("mao", rays=lambda square, color: [])
    atomic = anymove.Variant("atomic", "k7/8/8/8/8/8/8/KN6 w - -", {"k": "king", "n": "mao"}, "")
    assert load_rules("atomic", plugins=[offering(mao, atomic)]).position().perft(1) == 2


@pytest.mark.parametrize("refuge", ["d1", "e3"])
def test_a_king_that_an_effect_moves_loses_its_right_to_castle(refuge):
    def flee(before, move, after):
        return {"e1": None, refuge: Piece(Color.WHITE, "k")}

    position = under("r3k3/8/8/3p4/4P3/8/8/4K2R w Kq -", after_capture=flee).play("exd5")
    assert position.setup().castling == "q"
    assert not any(map(position.pass_turn().is_castling, position.waiting_moves()))


def test_the_right_to_castle_does_not_pass_to_another_king():
    position = load_rules("twokings").position("4r1k1/8/8/8/8/8/K7/4KK1R b K -").play("Rxe1")
    assert "O-O" not in position.legal_moves()


def test_an_effect_leaves_alone_the_rights_and_marks_of_men_that_it_keeps():
    assert (
        under(after_move=lambda before, move, after: after.men()).play("e4").setup().castling
        == "KQkq"
    )
    position = load_rules("crazyhouse", conditions="rifle").position("1k6/p7/8/8/8/8/8/Q~3K3 w - -")
    assert position.play("a1a7").promoted() == {chess.A1}


def test_a_pawn_may_not_become_a_second_king():
    with pytest.raises(OptionError, match="second royal man"):
        load_rules(conditions=["king-promotion"])


def test_a_look_ahead_may_pass_the_end_of_the_game():
    position = load_rules("checkless", conditions="3check").position(
        "7k/8/8/8/8/8/8/R3K3 w - - 0+3"
    )
    assert position.outcome() == ("1-0", "check-count")
    with pytest.raises(anymove.MoveError, match="has ended by check-count"):
        position.play("Ra2")


def test_the_order_of_conditions_counts_in_equality():
    names = ["rifle", "andernach"]
    assert load_rules(conditions=names).position() != load_rules(conditions=names[::-1]).position()


def test_a_copy_of_a_variant_is_written_under_its_own_name():
    mine = load_rules("atomic").variant._replace(name="mine")
    assert '[Variant "mine"]' in next(anymove.random_games(load_rules(mine), max_plies=0)).pgn()


@pytest.mark.parametrize("color", [chess.WHITE, "white", 21])
def test_only_a_color_is_a_colour(rules, color):
    position = rules.position()
    for ask in position.men, position.pocket, position.royal_squares, rules.royal_letters:
        with pytest.raises(OptionError, match=r"Color\.WHITE or Color\.BLACK"):
            ask(color)
