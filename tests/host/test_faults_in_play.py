import json

import chess
import pytest

from tests.support.client import Client, bestmoves, errors
from tests.support.command import refusal, run
from tests.support.plugins import write_plugin

PLUGIN = """
def faulty(*arguments):
    {fault}

@hookimpl
def anymove_{hook}():
    return [{offer}]
"""
TARGETS = "move_generators", 'MoveGenerator("faulty", targets=faulty)', "Pieces", "knight=faulty"
RAYS = "move_generators", 'MoveGenerator("faulty", rays=faulty)', "Pieces", "knight=faulty"
PICKER = "move_pickers", 'MovePicker("faulty", faulty)', "Picker", "faulty"
FAULTS = [
    (TARGETS, "yield 64", "the square 64, which is off the board"),
    (TARGETS, "yield -1", "the square -1, which is off the board"),
    (TARGETS, "yield 'e4'", "'e4' in place of a square"),
    (TARGETS, "yield 12", "captures its own man on e2"),
    (TARGETS, "return None", "None in place of an iterable"),
    (TARGETS, "while True: yield 30", "never stops"),
    (TARGETS, "raise KeyError('oops')", "raised KeyError: 'oops'"),
    (TARGETS, "raise SystemExit", "raised SystemExit"),
    (TARGETS, "return arguments[0].legal_moves()", "RecursionError"),
    (RAYS, "yield Ray([64])", "off the board, for White on a1"),
    (RAYS, "yield 3", "in place of a Ray"),
    (RAYS, "yield Ray(walk(0, (0, 0)))", "goes nowhere"),
    (PICKER, "return Move(12, 36)", "illegal move e2e5"),
    (PICKER, "return None", "None in place of a Move"),
    (PICKER, "1 / 0", "ZeroDivisionError"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "fault", "cause"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_a_fault_ends_a_command_but_not_the_engine(tmp_path, kind, fault, cause):
    hook, offer, option, value = kind
    path = write_plugin(tmp_path, PLUGIN.format(fault=fault, hook=hook, offer=offer))
    message = refusal("play", "--plugin", path, "--picker" if kind is PICKER else "--piece", value)
    assert f'plugin "mine" ({path}, line ' in message
    assert cause in message
    assert kind is RAYS or "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR" in message
    with Client() as client:
        said = client.set(Plugins=path, **{option: value}) + client.ask("go")
        assert cause in errors(said)[0]
        assert bestmoves(said) == ["0000"]
        client.set(Pieces="", Picker="uniform")
        assert chess.Board().parse_uci(client.move())


LOUD = """
import os
from anymove_plugins.pieces.plain import rook
print("noise")

def loud(position, square):
    print("noise")
    os.write(1, b"noise")
    return rook(position, square)

@hookimpl
def anymove_move_generators():
    return [MoveGenerator("loud", targets=loud)]
"""


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_plugin_prints_never_reaches_the_results(tmp_path, jobs):
    swap = "--plugin", write_plugin(tmp_path, LOUD), "--piece", "rook=loud"
    result = run("perft", 2, "--jobs", jobs, *swap)
    assert result.stdout == "Nodes searched: 400\n"
    assert "noise" in result.stderr
    assert "noise" not in run("uci", *swap, stdin="uci\ngo\n").stdout


def test_a_fault_in_a_worker_comes_after_the_same_results(tmp_path):
    fault = "return arguments[1][0] if arguments[2].below(40) else 1 / 0"
    path = write_plugin(tmp_path, PLUGIN.format(fault=fault, hook=PICKER[0], offer=PICKER[1]))
    words = "play", "--plugin", path, "--picker", "faulty", "-n", 999, "--seed", 1, "--max-plies", 1
    alone, shared = (run(*words, "--format", "jsonl", "--jobs", jobs, status=2) for jobs in (1, 3))
    assert (alone.stdout, alone.stderr) == (shared.stdout, shared.stderr)
    assert json.loads(alone.stdout.splitlines()[0])["index"] == 0


def test_a_worker_that_dies_is_an_error_not_a_hang(tmp_path):
    fault = "__import__('os')._exit(7)"
    path = write_plugin(tmp_path, PLUGIN.format(fault=fault, hook=PICKER[0], offer=PICKER[1]))
    message = refusal("play", "--plugin", path, "--picker", "faulty", "-n", 9, "--jobs", 2)
    assert "a worker process died with status 7" in message


def test_the_engine_outlives_any_exception_in_a_perft(tmp_path):
    fault = "raise __import__('asyncio').CancelledError"
    path = write_plugin(tmp_path, PLUGIN.format(fault=fault, hook=TARGETS[0], offer=TARGETS[1]))
    fen = "8/7P/k7/8/8/8/8/K7 w - -"
    script = f"position fen {fen}\ngo perft 3\nposition fen k7/8/8/8/8/8/8/K7 w - -\ngo\n"
    said = run(
        "uci", "--plugin", path, "--piece", "knight=faulty", stdin=script
    ).stdout.splitlines()
    assert "CancelledError" in errors(said)[0]
    assert len(bestmoves(said)) == 1
