import io

import chess.pgn
import chess.variant
import pytest

import anymove
from anymove import PositionError, load_rules
from tests.support.command import refusal, run
from tests.variants.lichess import VARIANTS, assert_same, compare_games

LICHESS_TAGS = "Three-check/Antichess/Atomic/Crazyhouse/Horde/King of the Hill/Racing Kings"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_ply_is_as_in_python_chess(variant):
    endings = compare_games(variant, seed=1, plies=500)
    # Crazyhouse has no ending of its own.
    assert endings or variant == "crazyhouse"


@pytest.mark.parametrize("variant", VARIANTS)
def test_scattered_endings_are_judged_as_in_python_chess(variant):
    rules = load_rules(variant)
    for position in anymove.random_positions(rules, "scatter", count=150, seed=1, men="3-5"):
        if position.men(position.turn.other):
            assert_same(position, chess.variant.find_variant(variant)(position.fen()))


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        # Castling past an attacked square that touches the enemy king, and with the kings touching.
        ("atomic", "5r2/8/8/8/8/8/6k1/4K2R w K -"),
        ("atomic", "4r3/8/8/8/8/8/3k4/R3K2R w KQ -"),
        # En passant that blows up the checker, the enemy king, or one's own.
        ("atomic", "7k/8/2b5/3pP3/8/8/6K1/8 w - d6"),
        ("atomic", "4k3/2r5/8/K2pP2r/8/8/8/8 w - d6"),
        ("atomic", "7k/8/2K5/3pP3/8/8/8/8 w - d6"),
        ("atomic", "7k/8/8/8/8/8/8/KNN5 b - -"),
        ("atomic", "2b4k/8/8/8/8/8/8/K1B5 b - -"),
        ("atomic", "8/8/8/8/8/8/8/K1B5 b - -"),
        ("antichess", "2b5/8/8/8/8/8/8/2B5 w - -"),
        ("antichess", "8/1P6/8/3pP3/8/8/8/8 w - d6"),
        ("3check", "8/8/8/3k4/5p2/8/4P3/K7 w - - 1+1"),
        ("3check", "k7/8/8/8/8/8/8/KN6 w - - 0 1 +2+1"),
        ("crazyhouse", "1k6/8/8/8/8/8/8/K2r3Q~[PNqp] w - - 160 99"),
        ("crazyhouse", "k6r/8/8/8/8/8/8/K6Q~/Pn b - - 0 1"),
        ("crazyhouse", "k7/8/8/8/8/8/8/K7[n] w - -"),
        ("horde", "k7/8/8/8/8/1p6/8/P7 w - -"),
        ("horde", "k7/8/8/8/1p6/8/P7/8 w - -"),
        ("racingkings", "7K/k7/8/8/8/8/8/8 b - -"),
        ("racingkings", "2R4K/k7/8/8/8/8/8/8 b - -"),
        ("kingofthehill", "k7/8/8/8/8/4K3/8/8 w - -"),
    ],
)
def test_rare_positions_are_as_in_python_chess_for_two_plies(variant, fen):
    position, board = load_rules(variant).position(fen), chess.variant.find_variant(variant)(fen)
    assert_same(position, board)
    for move in list(board.legal_moves):
        assert position.san(str(move)) == board.san_and_push(move)
        assert_same(position.play(str(move)), board)
        board.pop()


@pytest.mark.parametrize(("variant", "tag"), [*zip(VARIANTS, LICHESS_TAGS.split("/"), strict=True)])
def test_pgn_goes_both_ways_with_the_tag_of_lichess(variant, tag, tmp_path):
    rules = load_rules(tag)
    ours = next(anymove.random_games(rules, seed=3, max_plies=150))
    game = chess.pgn.read_game(io.StringIO(ours.pgn()))
    assert (rules.variant.name, game.headers["Variant"], game.errors) == (variant, tag, [])
    del game.headers["FEN"], game.headers["SetUp"]
    (tmp_path / "game.pgn").write_text(str(game))
    assert anymove.Book(rules, tmp_path / "game.pgn")[0].fen() == game.end().board().fen()


def test_a_drop_is_a_move_that_unpacks_as_three_and_sorts_last():
    position = load_rules("crazyhouse").position("k7/8/8/8/8/8/8/K7[NP] w - -")
    moves, drop = position.legal_moves(), anymove.Move(28, 28, drop="n")
    assert [move.drop for move in moves] == [None] * 3 + ["n"] * 62 + ["p"] * 48
    assert (*drop,) == (28, 28, None)
    assert drop == position.parse_move("N@e4") != anymove.Move(28, 28, drop="p")
    assert anymove.Move(28, 28) != drop
    assert [moves[number] for number in range(len(moves))] == list(moves)


def test_a_pocket_counts_in_repetition():
    position = load_rules("crazyhouse").position("k7/8/8/8/8/8/8/K7[Nn] w - -")
    for move in ["N@b7", "Kxb7", "Kb1", "Ka8", "Ka1", "N@b2", "Kxb2", "Kb8", "Ka1", "Ka8"] * 2:
        assert position.claim() is None
        position = position.play(move)
    assert position.claim() == "threefold-repetition"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("k7/8/8/8/8/8/8/K7[] w - -", "--variant crazyhouse"),
        ("k7/8/8/8/8/8/8/K6Q~ w - -", "--variant crazyhouse"),
        ("k7/8/8/8/8/8/8/K7 w - - 3+3 0 1", "--variant 3check"),
    ],
)
def test_chess_refuses_what_belongs_to_a_variant(rules, fen, cause):
    with pytest.raises(PositionError, match=cause):
        rules.position(fen)


@pytest.mark.slow
def test_jobs_play_the_same_games_in_a_variant():
    words = "play", "--variant", "crazyhouse", "--condition", "3check", "-n", 6, "--seed", 1
    assert (
        run(*words, "--from", "playout", "--jobs", 2).stdout
        == run(*words, "--from", "playout").stdout
    )
    assert "only orthodox chess" in refusal("positions", "tricky", "--condition", "atomic")
