"""Chasing in xiangqi and moving to and fro in janggi, beside Fairy-Stockfish's library."""

from functools import reduce

import pytest

from anymove import Move, MoveError, Position, Rng, load_rules, random_positions
from tests.support.fairy import result_of
from tests.support.outside import module


def judged(rules, fen, moves):
    """Our result after some moves, and pyffish's."""
    position = reduce(Position.play, moves, rules.position(fen))
    is_over, value = module("pyffish").is_optional_game_end(rules.variant.name, fen, moves)
    outcome = position.outcome()
    return outcome and outcome.result, result_of(value, position.turn) if is_over else None


def to_and_fro(first, second):
    back = (move[len(move) // 2 :] + move[: len(move) // 2] for move in (first, second))
    return [first, second, *back] * 2


@pytest.mark.parametrize(
    ("why", "fen", "moves", "result"),
    [
        ("unguarded", "3k5/9/9/1c7/9/9/9/9/R8/4K4 w", "a2b2 b7a7", "0-1"),
        ("a guarded man", "3k5/9/rr7/1c7/9/9/9/9/R8/4K4 w", "a2b2 b7a7", "1/2-1/2"),
        ("every other move", "3k5/9/rr7/9/9/P8/9/9/2C6/4K4 w", "c2a2 a8a9", "1/2-1/2"),
        ("by a cannon", "3k5/9/1r7/9/9/PP7/9/9/C8/4K4 w", "a2b2 b8a8", "0-1"),
        ("by a soldier", "3k5/9/9/1r7/P8/9/9/9/9/4K4 w", "a6b6 b7a7", "1/2-1/2"),
        ("a soldier at home", "9/3k5/9/p1p6/9/9/9/9/R8/4K4 w", "a2c2 d9d8", "1/2-1/2"),
    ],
)
def test_which_attacks_are_chases(why, fen, moves, result):
    ours, theirs = judged(load_rules("xiangqi"), f"{fen} - - 0 1", to_and_fro(*moves.split()))
    assert ours == theirs == result


def shuttles(rules, count, laps):
    """Random positions, each with moves to and fro in which an attacked man tends to flee."""
    rng = Rng(1)
    for start in random_positions(rules, count=count, seed=1, plies="10-160"):
        for _ in range(6):
            quiet = start.legal_moves().without(start.captures())
            if not quiet:
                break
            first = rng.choice(quiet)
            after = start.play(first)
            replies = [*after.legal_moves().without(after.captures())]
            fleeing = [move for move in replies if after.attackers(move.origin, start.turn)]
            if not replies:
                continue
            there = first, rng.choice(fleeing or replies)
            lap = [*there, *(Move(move.destination, move.origin) for move in there)]
            try:
                reduce(Position.play, lap * 3, start)
            except MoveError:
                continue
            yield start.fen(), [*map(str, lap * 3)][:laps]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "count", "plies"), [("xiangqi", 300, 8), ("janggimodern", 15, 9)]
)
def test_random_repetitions_are_judged_as_pyffish_does(variant, count, plies):
    rules, results = load_rules(variant), set()
    for fen, moves in shuttles(rules, count, plies):
        if "=" not in fen:
            ours, theirs = judged(rules, fen, moves)
            assert ours == theirs, (fen, moves)
            results.add(ours)
    assert {"1-0", "0-1"} < results


@pytest.mark.parametrize(
    ("moves", "is_lost"),
    [
        ("a1a2 a10a9 a2a1 a9a8 a1a2 a8a9 a2a1 i10i9 a1a2", True),
        ("a1a2 a10a9 a2a1 a9a8 a1a2 a8a9 a2a1 i10i9 e2e2 i9i8 a1a2", True),
        ("a1a2 a10a9 a2a1 a9a8 a1a2 a8a9 a2a1 i10i9 a1a3", False),
        ("e2e1 a10a9 e1e2 a9a8 e2e1 a8a9 e1e2 i10i9 e2e1", False),
    ],
)
def test_a_third_move_to_and_fro_loses_in_modern_janggi(moves, is_lost):
    rules = load_rules("janggimodern")
    ours, theirs = judged(rules, rules.position().fen(), moves.split())
    assert ours == theirs == ("0-1" if is_lost else None)
