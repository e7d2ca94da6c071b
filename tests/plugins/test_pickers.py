from collections import Counter

import anymove
from tests.support.oracle import assert_share, assert_uniform
from tests.support.plugins import offering

# The king has 3 moves and the rook 14.
FEN = "7k/8/8/8/3R4/8/8/K7 w - - 0 1"


def first_moves(rules, picker, fen=FEN):
    games = anymove.random_games(rules, count=3400, seed=1, fen=fen, picker=picker, max_plies=1)
    return Counter(game.moves[0] for game in games)


def test_uniform_makes_every_move_equally_likely(rules):
    assert_uniform(first_moves(rules, "uniform"), 17)


def test_piece_first_makes_every_man_equally_likely(rules):
    moves = first_moves(rules, "piece-first")
    assert_share(sum(count for move, count in moves.items() if move.origin == 0), 3400, 1 / 2)
    assert_uniform(Counter({move: n for move, n in moves.items() if move.origin}), 14)


def test_piece_first_counts_each_kind_in_the_pocket_as_one_man():
    fen = FEN.replace(" w", "[NNP] w")
    moves = first_moves(anymove.load_rules("crazyhouse"), "piece-first", fen)
    men = Counter(move.drop or move.origin for move in moves.elements())
    assert_uniform(men, 4)  # The king, the rook, a knight and a pawn.


def test_the_engines_shortcut_for_uniform_plays_what_the_plugin_does():
    from anymove_plugins.pickers.uniform import uniform

    rules = anymove.load_rules(plugins=[offering(anymove.MovePicker("again", uniform))])
    shortcut, called = (
        list(anymove.random_games(rules, count=10, seed=1, picker=name))
        for name in ("uniform", "again")
    )
    assert shortcut == called


def test_any_picker_may_declare_itself_uniform(rules):
    def never_called(position, moves, rng):
        raise AssertionError

    mine = anymove.load_rules(
        plugins=[offering(anymove.MovePicker("mine", never_called, uniform=True))]
    )
    ours, theirs = (
        anymove.random_games(mine, picker="mine", seed=1),
        anymove.random_games(rules, seed=1),
    )
    assert next(ours).moves == next(theirs).moves
