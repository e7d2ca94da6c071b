import copy
import pickle

import chess
import pytest

import anymove
from anymove import Color, Move, OptionError, Piece, PositionError
from tests.support.oracle import assert_line_agrees
from tests.support.plugins import TWINS


def play(position, moves):
    for move in moves.split():
        position = position.play(move)
    return position


def legal(position):
    return set(map(str, position.legal_moves()))


def test_en_passant_may_not_expose_the_king(rules):
    position = rules.position("4k3/2p5/8/1K1P3q/8/8/8/8 b - -").play("c5")
    assert "d5c6" not in legal(position)
    assert position.en_passant is None


def test_en_passant_may_take_the_pawn_that_gives_check(rules):
    assert "e5f6" in legal(rules.position("4k3/5p2/8/4P3/6K1/8/8/8 b - -").play("f5"))


def test_a_captured_rook_takes_its_right_along(rules):
    assert rules.position("r3k2r/6K1/8/8/8/8/8/8 w kq -").play("Kxh8").setup().castling == "q"


def test_a_castling_rook_is_no_shield(rules):
    assert "f1b1" not in legal(rules.position("6k1/8/8/8/8/8/8/qR3K2 w B -"))


@pytest.mark.parametrize(
    ("fen", "moves", "outcome", "claim"),
    [
        ("7k/8/6K1/8/8/8/8/1R6 w - - 149 99", "Rb8", ("1-0", "checkmate"), None),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 149 99", "Rb2", ("1/2-1/2", "seventyfive-moves"), None),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 99 99", "Rb2", None, "fifty-moves"),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 98 99", "Rb2", None, None),
        ("7k/5K2/6Q1/8/8/8/8/8 b - - 150 99", "", ("1/2-1/2", "stalemate"), None),
        ("7k/5K2/6B1/8/8/8/8/8 b - -", "", ("1/2-1/2", "insufficient-material"), None),
        ("k4b2/8/8/8/8/8/8/2B4K w - -", "", ("1/2-1/2", "insufficient-material"), None),
        ("k5b1/8/8/8/8/8/8/2B4K w - -", "", None, None),
        ("k7/8/8/8/8/8/8/1NN4K w - -", "", None, None),
        (None, "Nf3 Nf6 Ng1 Ng8 " * 2, None, "threefold-repetition"),
        (None, "Nf3 Nf6 Ng1 Ng8 " * 4, ("1/2-1/2", "fivefold-repetition"), None),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "Rh2 Kd8 Rh1 Ke8 " * 2, None, None),
        ("4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d5 " + "Kd1 Kd8 Ke1 Ke8 " * 2, None, None),
    ],
)
def test_endings_and_claims(rules, fen, moves, outcome, claim):
    position = play(rules.position(fen), moves)
    assert (position.outcome(), position.claim()) == (outcome, claim)


def test_repetition_agrees_with_the_oracle_at_every_ply(rules):
    start = rules.position("4k3/3p4/8/4P3/8/8/8/4K2R b K -")
    assert_line_agrees(start, ["d7d5", *["h1h2", "e8d8", "h2h1", "d8e8"] * 40])


def test_moves_stay_playable_after_a_draw(rules):
    assert rules.position("k7/8/8/8/8/8/8/K7 w - -").play("Kb1").turn is Color.BLACK


def test_equality_ignores_the_past_but_not_the_rules(rules):
    repeated = play(rules.position(), "Nf3 Nf6 Ng1 Ng8 " * 2)
    fresh = anymove.load_rules().position(repeated.fen())
    assert {repeated, fresh, copy.deepcopy(fresh)} == {fresh}
    assert (repeated.claim(), fresh.claim()) == ("threefold-repetition", None)
    assert anymove.load_rules(pieces={"knight": "camel"}).position() != rules.position()


def test_a_position_cannot_be_changed(rules):
    position = rules.position()
    position.play("e4")
    position.setup().men.clear()
    with pytest.raises(AttributeError):
        position.turn = Color.BLACK
    assert position.piece_at(12) == Piece(Color.WHITE, "p")


def test_legal_moves_are_a_sequence_in_canonical_order(rules):
    moves = rules.position("1n2k3/P1P5/8/8/8/8/8/R3K2R w KQ -").legal_moves()
    assert [moves[index] for index in range(len(moves))] == list(moves) == sorted(moves)
    assert (moves[-1], moves[:1]) == (Move(50, 58, "r"), [Move(0, 1)])
    assert Move(4, 6) in moves
    assert Move(48, 56) not in moves
    with pytest.raises(IndexError):
        moves[len(moves)]


def test_arguments_out_of_range_are_refused(rules):
    with pytest.raises(OptionError, match="from 0 to 64"):
        rules.position().perft(65)
    with pytest.raises(PositionError, match="off the board"):
        rules.position().piece_at(-1)


def test_positions_rules_games_and_random_sources_pickle(rules):
    position = rules.position()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        position = position.play(move)
    game, rng = next(anymove.random_games(rules, seed=1, max_plies=9)), anymove.Rng(1)
    rng.below(5)
    camels = anymove.load_rules(pieces={"knight": "camel"}, chess960=True)
    copies = pickle.loads(pickle.dumps((position, camels, game, rng)))
    assert (copies[0], copies[0].claim()) == (position, "threefold-repetition")
    assert copies[1].position() == camels.position() != rules.position()
    assert (copies[2], copies[2].pgn()) == (game, game.pgn())
    assert [copies[3].below(999) for _ in range(9)] == [rng.below(999) for _ in range(9)]


class Integer:
    """Like numpy's, this is an integer without being an int."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_any_kind_of_integer_is_a_square_or_a_count(rules):
    position, move = rules.position(), anymove.Move(Integer(12), Integer(28))
    assert position.piece_at(Integer(60)) == (anymove.Color.BLACK, "k")
    assert position.play(move) == position.play("e4")
    assert position.perft(Integer(2)) == 400
    assert anymove.square_name(Integer(28)) == "e4"
    assert anymove.Rng(Integer(1)).below(Integer(9)) == anymove.Rng(1).below(9)
    assert len(list(anymove.random_games(rules, count=Integer(2), seed=Integer(1)))) == 2


@pytest.mark.parametrize("pieces", [{}, TWINS], ids=["rays", "functions"])
def test_what_a_position_says_of_its_men_and_moves_is_what_the_oracle_says(rules, pieces):
    ours = anymove.load_rules(pieces=pieces)
    for drawn in anymove.random_positions(rules, "tricky", count=40, seed=1):
        position, board = ours.position(drawn.fen()), chess.Board(drawn.fen())
        assert position.ply == board.ply()
        assert {at: str(man) for at, man in position.men().items()} == {
            at: man.symbol() for at, man in board.piece_map().items()
        }
        for color in anymove.Color:
            assert position.royal_squares(color) == (board.king(not color),)
            for square in range(64):
                assert position.attackers(square, color) == (*board.attackers(not color, square),)
        for move in board.legal_moves:
            for question in "is_capture", "is_castling", "is_en_passant":
                assert getattr(position, question)(move.uci()) == getattr(board, question)(move)
        if board.is_check():
            with pytest.raises(anymove.MoveError, match="cannot pass"):
                position.pass_turn()
        else:
            board.push(chess.Move.null())
            assert position.pass_turn().fen() == board.fen()
            assert set(map(str, position.waiting_moves())) == set(map(str, board.legal_moves))


def test_every_way_to_make_a_state_fills_every_field(rules):
    position = rules.position("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 7 9")
    for move in "Kd1", "O-O", "exd6":
        state = position.play(move)._state
        assert [name for name in type(state).__slots__ if not hasattr(state, name)] == []
