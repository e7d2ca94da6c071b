import io
import json
import subprocess
import sys
from collections import Counter
from itertools import islice

import chess.pgn
import pytest

import anymove
from anymove import Book, OptionError, random_games
from anymove.play.statistics.intervals import share
from tests.support.command import refusal, run
from tests.support.oracle import assert_share
from tests.support.outside import program
from tests.support.plugins import write_plugin

# François Labelle's figures from 29 billion games.
LABELLE = {
    "checkmate": 0.154633,
    "stalemate": 0.065364,
    "seventyfive-moves": 0.120118,
    "insufficient-material": 0.659886,
}
STARTS = "", "--from chess960", "--from tricky", "--from scatter --men 3-6 --claim-draws"


def read(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


@pytest.mark.slow
def test_random_games_end_as_labelle_found():
    count = 2000
    words = "play", "-n", count, "--seed", 1, "--format", "summary", "--json"
    summary = json.loads(run(*words).stdout)
    assert summary["games"] == sum(summary["results"].values()) == count
    for termination, part in LABELLE.items():
        assert_share(summary["terminations"][termination], count, part)


@pytest.mark.parametrize("start", STARTS)
def test_the_oracle_reads_our_pgn_to_the_same_moves_and_result(start):
    words = "play", "-n", 12, "--seed", 1, *start.split()
    text, lines = run(*words).stdout, run(*words, "--format", "jsonl").stdout.splitlines()
    assert max(len(line) for line in text.splitlines() if not line.startswith("[")) < 80
    for game, facts in zip(read(text), map(json.loads, lines), strict=True):
        board = game.end().board()
        assert not game.errors
        assert game.board().fen() == facts["fen"]
        assert [move.uci() for move in board.move_stack] == facts["moves"]
        assert (
            board.result(claim_draw="claim" in start) == game.headers["Result"] == facts["result"]
        )
        movetext = game.board().variation_san(board.move_stack)
        assert movetext in " ".join(text.split())


@pytest.mark.parametrize("start", STARTS)
def test_pgn_extract_has_no_complaint(tmp_path, start):
    run("play", "-n", 20, "--seed", 1, *start.split(), "-o", path := tmp_path / "games.pgn")
    result = subprocess.run([program("pgn-extract"), "-s", path], capture_output=True, text=True)
    assert result.stderr == ""
    ours, theirs = (
        [g.headers["Result"] for g in read(t)] for t in (path.read_text(), result.stdout)
    )
    assert ours == theirs


def test_the_tags_play_that_one_game_again(tmp_path):
    words = "--variant amazon --piece knight=camel --picker piece-first --max-plies 40"
    text = run("play", "-n", 3, "--seed", 9, "--from", "chess960", *words.split()).stdout
    last = text[text.rindex("[Event ") :]
    tags = chess.pgn.read_headers(io.StringIO(last))
    flags = {"--fen": "FEN", "--variant": "Variant", "--piece": "Pieces", "--seed": "Seed"}
    flags |= {"--start": "Index", "--picker": "Picker", "--max-plies": "MaxPlies"}
    assert run("play", *(f"{flag}={tags[tag]}" for flag, tag in flags.items())).stdout == last
    (path := tmp_path / "games.pgn").write_text(text)
    assert len(Book(anymove.load_rules("amazon", pieces={"knight": "camel"}), path)) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_a_users_text_stays_text_in_a_tag(tmp_path):
    body = "@hookimpl\ndef anymove_move_pickers():\n    return [MovePicker('p', print)]"
    path = write_plugin(tmp_path, body, 'a"]\n[Result "x\\')
    lines = run("play", "--max-plies", 0, "--plugin", path).stdout.splitlines()
    assert r'[Plugins "a\"] [Result \"x\\.py"]' in lines


@pytest.mark.slow
@pytest.mark.parametrize("command", ["play --format jsonl --max-plies 30", "positions tricky"])
def test_an_item_depends_only_on_the_seed_and_its_index(command):
    words = *command.split(), "--seed", 4
    lines = run(*words, "-n", 60).stdout.splitlines()
    assert len(set(lines)) == 60
    assert run(*words, "-n", 60, "--jobs", 3).stdout.splitlines() == lines
    assert run(*words, "-n", 5, "--start", 55).stdout.splitlines() == lines[55:]


def test_the_library_gives_the_commands_games_lazily(rules):
    written = run("play", "-n", 3, "--seed", 4, "--from", "playout").stdout
    for jobs in 1, 2:
        games = islice(random_games(rules, seed=4, generator="playout", jobs=jobs), 3)
        assert "".join(game.pgn() for game in games) == written


def test_a_book_on_standard_input_works_with_jobs():
    fen = "k7/8/8/8/8/8/8/KR6 w - - 0 1"
    lines = run("play", "--book", "-", "-n", 3, "--jobs", 2, "--format", "jsonl", stdin=fen).stdout
    assert [json.loads(line)["fen"] for line in lines.splitlines()] == [fen] * 3


def test_claims_end_a_game_only_when_asked(rules):
    fen = "k7/8/8/8/8/8/8/KR6 w - - 100 99"
    (claimed,), (unclaimed,) = (
        random_games(rules, count=1, fen=fen, claim_draws=c) for c in (True, False)
    )
    assert (claimed.termination, claimed.moves) == ("fifty-moves", ())
    assert unclaimed.moves


def test_the_summary_counts_the_same_games():
    words = "play", "-n", 50, "--seed", 1
    games = list(map(json.loads, run(*words, "--format", "jsonl").stdout.splitlines()))
    text = run(*words, "--format", "summary").stdout
    assert f"50 games, {sum(len(game['moves']) for game in games):,} plies" in text
    rows = [line.split()[:2] for line in text.splitlines()]
    for name, count in Counter(game["termination"] for game in games).items():
        assert [name, str(count)] in rows
    assert sum(int(count) for _, count in rows[rows.index(["Length", "in"]) + 1 :]) == 50


@pytest.mark.parametrize(("count", "total"), [(81, 263), (1, 29), (0, 20)])
def test_each_end_of_an_interval_is_1_96_of_its_own_deviations_away(count, total):
    for end in share(count, total)["low"], share(count, total)["high"]:
        deviation = (end * (1 - end) / total) ** 0.5
        assert abs(count / total - end) == pytest.approx(1.96 * deviation, abs=1e-5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": -1}, "the count must be"),
        ({"seed": 2**64}, "the seed must be"),
        ({"jobs": 0}, "the number of jobs must be"),
        ({"picker": "x"}, 'picker "x"'),
        ({"backend": "x"}, 'no backend "x"'),
        ({"options": {"a": 1}}, "belong to a position generator"),
    ],
)
def test_bad_arguments_are_refused_before_the_first_game(rules, options, cause):
    with pytest.raises(OptionError, match=cause):
        random_games(rules, **options)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--piece rook=plain-rook", '"plain-rook" is a function'),
        ("--picker piece-first", "only a uniform picker"),
    ],
)
def test_the_compiled_backend_says_why_it_cannot(words, cause):
    assert cause in refusal("play", "--backend", "compiled", *words.split())


@pytest.mark.parametrize("start", ["--condition racingkings", "--book - --jobs 2"])
def test_a_start_that_is_over_gets_one_warning(start):
    mated = "7k/6Q1/6K1/8/8/8/8/8 b - - 0 1"
    said = run("play", "-n", 3, "--seed", 1, *start.split(), stdin=mated).stderr
    assert said.count("warning: a start is already over") == 1
    assert (mated if "book" in start else "0-1 by race") in said


def test_a_game_that_is_only_cut_short_gets_no_warning():
    assert run("play", "--seed", 1, "--max-plies", 0).stderr == ""


def test_a_pawns_drop_has_its_letter_in_pgn_and_none_in_san():
    rules = anymove.load_rules("crazyhouse")
    fen = "k7/8/8/8/8/8/8/K7[PPPPpppp] w - - 0 1"
    game = next(random_games(rules, seed=1, fen=fen, max_plies=4))
    drops = [str(move) for move in game.moves if move.drop]
    assert len(drops) > 2
    assert [word.rstrip("+") for word in game.pgn().split() if "@" in word] == drops
    assert game.start.san("P@e4") == "@e4"


@pytest.mark.parametrize(
    ("flags", "lichess", "cutechess"),
    [("--variant 3check", "Three-check", "3check"), ("--chess960", "Chess960", "fischerandom")],
)
def test_a_dialect_changes_only_the_variants_name(flags, lichess, cutechess):
    words = "play", "--seed", 1, "--max-plies", 9, *flags.split()
    usual = run(*words).stdout
    assert f'[Variant "{lichess}"]' in usual
    assert run(*words, "--dialect", "cutechess").stdout == usual.replace(lichess, cutechess)
