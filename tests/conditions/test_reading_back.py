"""Whatever anymove writes, under any rules, reads back as the position that it was."""

import pickle
import re
from functools import cache

import pytest

from anymove import Book, OptionError, PositionError, Rng, random_games
from anymove.host.contracts import CONDITION, VARIANT
from anymove.host.selection import load_catalog, select_rules
from tests.support.command import run
from tests.support.outside import ROOT, shared

EXAMPLES = "variants/fairy-stockfish.ini"
SWAPS = "plain-rook", "cannon", "knight", "betza:WAD", "grasshopper"
PLIES = 100


@cache
def catalog(with_examples=False):
    return load_catalog([shared(EXAMPLES)] if with_examples else [])


def example_names():
    path = ROOT.parent / "shared" / EXAMPLES
    return re.findall(r"^\[([^]:]+)", path.read_text("utf-8"), re.M) if path.exists() else [""]


def assert_same(copy, position, how):
    """A repetition is no part of a position, and so is not written."""
    story = f"{how} of {position} under {position.rules}"
    assert copy == position, story
    assert (copy.clocks(), copy.legal_moves()) == (position.clocks(), position.legal_moves()), story
    if position.repetitions() == 1 and "repetition" not in str(position.outcome()):
        assert copy.outcome() == position.outcome(), story


def reads_back(rules, seed, folder):
    game = next(random_games(rules, seed=seed, max_plies=PLIES))
    position, rng = game.start, Rng(seed)
    for ply, move in enumerate([*game.moves, None]):
        if not move or not rng.below(12) or ply < 2:
            assert_same(rules.position(position.fen()), position, "the FEN")
            assert_same(pickle.loads(pickle.dumps(position)), position, "the pickle")
            moves = position.legal_moves()
            assert len(moves) == len(set(moves)) == position.perft(1), position
            checks = position.checks()
            for each in (rng.choice(moves) for _ in range(6) if moves):
                assert position.parse_move(position.san(each)) == each, position
                assert (each in checks) == bool(position.play(each).checkers()), position
        position = position.play(move) if move else position
    assert game.result == (position.outcome().result if position.outcome() else "*")
    (folder / "game.pgn").write_text(game.pgn(), "utf-8")
    assert_same(*Book(rules, folder / "game.pgn"), position, "the PGN")
    return game, position


def files_read_back(rules, flags, seed, folder):
    """JSON Lines and EPD come from the command line."""
    _, end = reads_back(rules, seed, folder)
    words = "--seed", seed, *flags
    run("play", "--max-plies", PLIES, "--format", "jsonl", "-o", folder / "games.jsonl", *words)
    assert_same(*Book(rules, folder / "games.jsonl"), end, "the JSON")
    draw = "positions", "-n", 2, "--plies", "0-3", *words
    fens = run(*draw).stdout.splitlines()
    for form in "epd", "jsonl":
        run(*draw, "--format", form, "-o", folder / f"positions.{form}")
        for copy, fen in zip(Book(rules, folder / f"positions.{form}"), fens, strict=True):
            assert_same(copy, rules.position(fen), form)


def combination(known, variant, seed):
    """Some conditions and a swap that the variant accepts. A refusal names one of them."""
    rng, letters = Rng(seed), sorted(known.find(VARIANT, variant).item.pieces)
    while True:
        names = [rng.choice(known.names(CONDITION)) for _ in range(rng.below(3))]
        pieces = {rng.choice(letters): rng.choice(SWAPS)} if not rng.below(3) else {}
        chess960 = not rng.below(6)
        try:
            rules = select_rules(known, variant, conditions=names, pieces=pieces, chess960=chess960)
            if rules.position().legal_moves() or not (names or pieces):
                break
        except (OptionError, PositionError) as error:
            assert any(name in str(error) for name in [*names, *pieces.values()])  # noqa: PT017
    flags = ["--variant", variant, *(["--chess960"] if chess960 else [])]
    flags += [f"--condition={name}" for name in names]
    return rules, flags + [f"--piece={slot}={name}" for slot, name in pieces.items()]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "variant"), [*enumerate(catalog().names(VARIANT), 1)])
def test_every_variant_with_conditions_and_swaps(variant, seed, tmp_path):
    rules, flags = combination(catalog(), variant, seed)
    if seed % 8:
        reads_back(rules, seed, tmp_path)
    else:
        files_read_back(rules, flags, seed, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "variant"), [*enumerate(example_names(), 1)][::4])
def test_sections_of_the_example_file(variant, seed, tmp_path):
    if variant in {offer.item.name for offer in catalog(True).offers(VARIANT)}:
        reads_back(combination(catalog(True), variant, seed)[0], seed, tmp_path)


@pytest.mark.parametrize("variant", ["janggi", "sittuyin", "seirawan"])
def test_a_sample_of_the_variants(variant, tmp_path):
    files_read_back(select_rules(catalog(), variant), ["--variant", variant], 3, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", catalog().names(CONDITION))
def test_nocastle_is_chess_without_castling_under_any_condition(name):
    def games(variant, *conditions):
        try:
            rules = select_rules(catalog(), variant, conditions=conditions)
            start = rules.position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1")
        except (OptionError, PositionError):
            return "refused"
        game = next(random_games(rules, seed=1, fen=start.fen(), max_plies=600))
        return game.moves, game.result, game.termination

    assert games("nocastle", name) == games("chess", "no-castling", name)
