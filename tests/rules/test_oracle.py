import json
import re

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anymove
from tests.support.command import run
from tests.support.oracle import assert_line_agrees
from tests.support.outside import shared
from tests.support.plugins import TWINS


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("generator", [None, "chess960"])
def test_every_ply_of_random_games_agrees_with_the_oracle(rules, generator, seed):
    for game in anymove.random_games(rules, count=3, seed=seed, generator=generator):
        assert_line_agrees(game.start, game.moves)


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize(("pieces", "count"), [({}, 250), (TWINS, 60)], ids=["tables", "general"])
def test_tricky_play_agrees_with_the_oracle(pieces, count, chess960):
    rules = anymove.load_rules(pieces=pieces, chess960=chess960)
    for game in anymove.random_games(rules, count=count, seed=1, generator="tricky", max_plies=2):
        assert_line_agrees(game.start, game.moves)


@pytest.mark.slow
def test_every_shared_case():
    cases = json.loads(shared("cases/rules.json").read_text())
    assert cases
    for case in cases:
        flags = ["--chess960"] * case["chess960"]
        result = run("moves", "--json", "--fen", case["fen"], *flags, *case["moves"])
        assert json.loads(result.stdout) == case["expected"], case["why"]


@pytest.mark.parametrize(
    ("name", "depth", "flags"),
    [
        ("standard.epd", 3, []),
        ("fischer.epd", 2, []),
        ("whittington.epd", 3, []),
        pytest.param("double-checks.epd", 4, ["--jobs", 2], marks=pytest.mark.slow),
        ("tricky.perft", 3, ["--chess960"]),
    ],
)
def test_published_perft_counts(name, depth, flags):
    path = shared(f"suites/{name}")
    shallow = re.findall(rf"^.*(?:D[1-{depth}]|perft 1) ", path.read_text(), re.MULTILINE)
    verdict = run("perft", depth, "--suite", path, *flags).stdout.splitlines()[-1]
    assert verdict.endswith(" passed, 0 failed")
    assert int(verdict.split()[0]) >= len(shallow) > 10


def drawn(rules, seed):
    generator = ("playout", "scatter", "tricky", "chess960")[seed % 4]
    return next(anymove.random_positions(rules, generator, seed=seed))


@settings(max_examples=200)
@given(st.integers(0, 2**64 - 1))
def test_a_position_survives_its_fen_and_its_setup(rules, seed):
    position = drawn(rules, seed)
    for copy in map(rules.position, [position.fen(shredder=position.chess960), position.setup()]):
        assert (copy, hash(copy)) == (position, hash(position))


@settings(max_examples=200)
@given(st.integers(0, 2**64 - 1))
def test_the_colours_are_symmetric(rules, seed):
    position = drawn(rules, seed)
    board = chess.Board(position.fen(), chess960=position.chess960).mirror()
    mirrored = rules.position(board.shredder_fen() if position.chess960 else board.fen())
    flipped = {
        (origin ^ 56, to ^ 56, promotion) for origin, to, promotion in mirrored.legal_moves()
    }
    assert flipped == set(position.legal_moves())
    assert mirrored.perft(2) == position.perft(2)


@settings(max_examples=100)
@given(st.integers(0, 2**64 - 1))
def test_every_move_is_read_back_from_san_and_uci(rules, seed):
    position = drawn(rules, seed)
    for move in position.legal_moves():
        assert position.parse_move(position.san(move)) == position.parse_move(str(move)) == move
