"""The figures of random games: their means against python-chess, their intervals by coverage."""

import json
import random
import statistics
from collections import Counter

import chess
import chess.variant
import pytest

from anymove import OptionError, game_statistics, load_rules, random_games
from anymove.play.statistics.intervals import Ratio, differ, share
from tests.support.command import refusal, run

FIGURES = "branching", "checks", "captures", "mobility"


def means(rules, **options):
    rows = game_statistics(rules, seed=1, **options)
    return {(row["figure"], row["of"]): row["mean"] for row in rows}


def oracles_means(games, variant):
    sums, over = Counter(), Counter()

    def add(figure, kind, x, y=0):
        key = figure, chess.piece_name(kind) if kind else ""
        sums[key] += x
        over[key] += y

    for game in games:
        board = chess.variant.find_variant(variant)(game.start.fen(), chess960=game.start.chess960)
        alive = {square: piece.piece_type for square, piece in board.piece_map().items()}
        for kind in alive.values():
            add("survival", kind, 0, 1)
        for move in map(board.parse_uci, map(str, game.moves)):
            legal = list(board.legal_moves)
            add("branching", None, len(legal), 1)
            for square in chess.SquareSet(board.occupied_co[board.turn]):
                squares = {m.to_square for m in legal if m.from_square == square and not m.drop}
                add("mobility", board.piece_type_at(square), len(squares), 1)
            for kind in None, board.piece_type_at(move.from_square):
                add("captures", kind, board.is_capture(move))
            shifts = {} if move.drop else {move.from_square: move.to_square}
            if board.is_castling(move):
                rank, is_short = move.from_square & 56, board.is_kingside_castling(move)
                rook = move.to_square if board.chess960 else rank + 7 * is_short
                shifts = {move.from_square: rank + 2 + 4 * is_short, rook: rank + 3 + 2 * is_short}
            elif not move.drop:
                alive.pop(move.to_square, None)
            board.push(move)
            alive = {shifts.get(at, at): kind for at, kind in alive.items()}
            alive = {at: kind for at, kind in alive.items() if board.piece_at(at)}
            add("checks", None, board.is_check())
        for kind in alive.values():
            add("survival", kind, 1)
        add("length", None, len(game.moves))
        add("score", None, {"1-0": 1, "0-1": 0}.get(board.result(), 0.5))
        add("draws", None, board.result() == "1/2-1/2")
    return {key: total / (over[key] or len(games)) for key, total in sums.items()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("chess", {"count": 6}),
        ("chess", {"count": 150, "generator": "tricky", "max_plies": 4}),
        ("chess", {"count": 5, "generator": "chess960", "max_plies": 90, "picker": "piece-first"}),
        ("atomic", {"count": 8}),
        ("crazyhouse", {"count": 2, "max_plies": 150}),
    ],
)
def test_the_means_are_those_of_python_chess_on_the_same_games(variant, options):
    rules = load_rules(variant)
    expected = oracles_means(list(random_games(rules, seed=1, **options)), variant)
    found = means(rules, **options)
    assert len(expected) == 6 + 3 * 6
    assert {key: found[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("variant", "fen", "move", "kind", "survival"),
    [
        ("chess", "7k/P7/8/8/8/8/8/K7 w - -", "a7a8q", "pawn", 1),
        ("rifle", "r6k/8/8/8/8/8/R7/K7 w - -", "a2a8", "rook", 1 / 2),
        ("andernach", "7k/8/8/3n4/4P3/8/8/K7 w - -", "e4d5", "pawn", 1),
        ("andernach", "7k/8/8/3p4/4P3/8/8/K7 w - -", "e4d5", "pawn", 1 / 2),
        ("andernach", "7k/8/8/3n4/4P3/8/8/K7 w - -", "e4d5", "knight", 0),
        ("chess", "7k/8/8/8/8/8/8/5KR1 w G -", "f1g1", "rook", 1),
    ],
)
def test_a_man_survives_whatever_it_becomes(variant, fen, move, kind, survival):
    def pick(position, moves, rng):
        return position.parse_move(move)

    found = means(load_rules(variant), count=1, fen=fen, picker=pick, max_plies=1)
    assert found["survival", kind] == survival


def coverage(intervals, truth):
    return statistics.mean(each["low"] <= truth <= each["high"] for each in intervals)


@pytest.mark.parametrize("games", [2, 5, 40])
def test_an_interval_covers_the_true_ratio_19_times_in_20(games):
    def estimate():
        ratio = Ratio()
        for _ in range(games):
            plies = rng.randrange(250, 350)
            ratio.add(round(plies * rng.gauss(20, 2)), plies)  # All of a game's plies go together.
        return ratio.estimate()

    rng = random.Random(1)
    assert 0.93 < coverage([estimate() for _ in range(1500)], 20) < 0.97


def test_scores_that_are_alike_differ_once_in_20():
    def estimate():
        results = Counter(rng.choices("wdb", [2, 7, 1], k=200))
        return share(results["w"], 200, halves=results["d"])

    rng = random.Random(1)
    estimates = [estimate() for _ in range(2000)]
    assert 0.93 < coverage(estimates, 0.55) < 0.97
    assert 0.03 < statistics.mean(map(differ, estimates[::2], estimates[1::2])) < 0.07


@pytest.mark.slow
def test_the_intervals_of_real_games_cover_the_means_of_all_seeds(rules):
    runs = [game_statistics(rules, count=30, seed=seed, max_plies=60) for seed in range(300)]
    covered = {
        (rows[0]["figure"], rows[0]["of"]): coverage(rows, statistics.mean(r["mean"] for r in rows))
        for rows in zip(*([row for row in run if row["figure"] in FIGURES] for run in runs))  # noqa: B905
    }
    assert len(covered) == 3 + 2 * 6
    assert {key: part for key, part in covered.items() if not 0.89 < part < 0.99} == {}


@pytest.mark.slow
def test_compare_describes_the_games_of_play_for_any_number_of_jobs():
    flags = "-n", 12, "--seed", 3, "--max-plies", 120
    text = run("compare", "chess", "chess white.knight=camel +atomic", "--json", *flags).stdout
    assert text == run("compare", "chess", "white.n=camel +atomic", "--json", *flags, "-j2").stdout
    chess_, atomic = json.loads(text)
    flags += "--piece", "white.knight=camel", "--condition", "atomic", "--format"
    games = list(map(json.loads, run("play", *flags, "jsonl").stdout.splitlines()))
    lengths = [len(game["moves"]) for game in games]
    margin = 2.201 * statistics.stdev(lengths) / 12**0.5  # Student's t for 11 degrees of freedom.
    mean = statistics.mean(lengths)
    expected = {"mean": mean, "low": mean - margin, "high": mean + margin}
    assert atomic["length"] == pytest.approx(expected, rel=1e-3)
    explosions = [game["result"] for game in games if game["termination"] == "explosion"]
    assert atomic["endings"]["explosion"]["white"]["mean"] == explosions.count("1-0") / len(
        explosions
    )
    for bar in atomic["histogram"]:
        assert bar["games"] == sum(bar["from"] <= length <= bar["to"] for length in lengths)
    assert sum(bar["games"] for bar in atomic["histogram"]) == 12
    assert atomic["men"]["white.knight"]["generator"] == "camel"
    assert chess_["men"].keys() == atomic["men"].keys()
    assert {"figure": "captures", "of": ""} in atomic.pop("differs")
    assert chess_["differs"] == []
    assert json.loads(run("play", *flags, "summary", "--detail", "--json").stdout) == atomic


def test_the_table_marks_only_what_differs():
    sets = "chess", "knight=betza:NC", "knight=plain-knight"
    lines = run("compare", *sets, "-n", 3, "--seed", 1, "--max-plies", 1).stdout.splitlines()
    marked = [" ".join(line.split()) for line in lines if " *" in line]
    assert marked == [
        "Legal moves a ply 20.00 (20.00 to 20.00) 24.00 (24.00 to 24.00) * 20.00 (20.00 to 20.00)",
        "knight 2.00 (2.00 to 2.00) 4.00 (4.00 to 4.00) * 2.00 (2.00 to 2.00)",
    ]


def test_a_figure_with_nothing_to_count_is_none(rules):
    rows = game_statistics(rules, count=1, fen="k7/8/8/8/8/8/8/K7 w - -")
    by_name = {(row["figure"], row["of"]): (row["mean"], row["low"]) for row in rows}
    assert by_name["branching", ""] == by_name["survival", "queen"] == (None, None)
    assert by_name["length", ""] == (0, None)
    with pytest.raises(OptionError, match="from 1 to"):
        game_statistics(rules, count=0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["compare", "chess", "chess atomic"], "conditions such as +no-castling"),
        (["compare", "chess", "+atomik", "-n", 10**9], 'did you mean "atomic"'),
        (["compare", "chess", "atomic", "--book", "-"], "not a pipe"),
        (["play", "--detail"], "--format summary"),
    ],
)
def test_a_mistake_is_named_before_any_game(words, cause):
    assert cause in refusal(*words)
