import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anymove
from anymove import MoveGenerator, Ray, Rng, load_rules, walk
from tests.kernel.backends import BACKENDS, assert_same_games
from tests.support.command import environment, run
from tests.support.outside import shared
from tests.support.plugins import armies, starts, swapped

pytest.importorskip("numba", reason="the [fast] extra is not installed")

# Each king has two squares, and nothing else can move.
CAGE = "k1b5/1p1p4/1P1P4/8/8/4p1p1/4P1P1/5B1K w - - 0 1"


@pytest.mark.parametrize(
    ("name", "depth", "flags"),
    [("standard.epd", 4, []), ("fischer.epd", 3, []), ("tricky.perft", 5, ["--chess960"])],
)
def test_published_perft_counts(name, depth, flags):
    result = run(
        "perft", depth, "--suite", shared(f"suites/{name}"), "--backend", "compiled", *flags
    )
    assert result.stdout.endswith(" passed, 0 failed\n")


def test_a_count_that_takes_several_calls(rules):
    from anymove.kernel.bitboard.perft import PerftCounter

    assert PerftCounter(rules._army).perft(rules.position()._state, 6) == 119_060_324


def test_reference_counts_move_to_the_kernel_once_they_add_up(monkeypatch):
    from anymove.kernel.bitboard.perft import PerftCounter
    from anymove.play import perft

    calls, count = [], PerftCounter.perft
    monkeypatch.setattr(PerftCounter, "perft", lambda *given: calls.append(1) or count(*given))
    monkeypatch.setattr(perft, "_NODES_A_PLY", 1 / 8)
    perft._running_counter.cache_clear()
    start = load_rules().position()
    first = perft.reference_counts(start, 3)
    assert (sum(first.values()), calls) == (8902, [])
    assert perft.reference_counts(start, 3) == first
    assert calls


def test_the_games_are_pythons_in_every_ending(rules):
    endings = assert_same_games(rules, count=150, seed=1)
    endings |= assert_same_games(rules, count=80, seed=2**64 - 1, claim_draws=True)
    endings |= assert_same_games(rules, count=300, seed=3, generator="tricky", max_plies=5)
    endings |= assert_same_games(load_rules("geometric"), count=20, seed=1)
    endings |= assert_same_games(rules, count=20, seed=1, fen=CAGE, claim_draws=True)
    endings |= assert_same_games(rules, count=20, seed=1, fen=CAGE)
    assert len(endings) == 9


@pytest.mark.parametrize(
    "words",
    [
        "--from tricky --max-plies 9 -n 400",
        "--from chess960",
        "--variant knightmate",
        "--piece king=rook",
    ],
)
@pytest.mark.parametrize("form", ["pgn", "jsonl"])
def test_the_written_games_are_the_same_to_the_byte(words, form):
    command = "play", "-n", 30, "--seed", 1, "--format", form, *words.split()
    assert len({run(*command, "--backend", backend).stdout for backend in BACKENDS}) == 1


@settings(max_examples=25)
@given(armies(), st.integers(0, 999), st.sampled_from(["chess", "chess", "chess", "geometric"]))
def test_randomly_made_pieces_count_and_play_the_same(army, seed, variant):
    from anymove.kernel.bitboard.perft import PerftCounter
    from anymove.kernel.bitboard.player import Player
    from anymove.kernel.bitboard.playouts import CompiledPlayouts
    from anymove.rules.game import GameOptions, play_out

    rules = swapped(variant, **army)
    terms = GameOptions("san", max_plies=600)
    counter, player = PerftCounter(rules._army, seed % 2), Player(rules._army, terms)
    playouts = CompiledPlayouts(rules)
    for position in starts(rules, seed):
        assert counter.perft(position._state, 3) == position.perft(3)
        assert player.play(position._state, seed) == play_out(position._state, seed, terms, None)
        for plies in range(1, 40, 6):
            reached = playouts.play(position, plies, Rng(seed))
            assert reached == anymove.random_playout(position, plies, Rng(seed))
            assert not reached or counter.perft(reached._state, 2) == reached.perft(2)


def test_no_number_of_moves_and_no_length_of_ray_is_too_great():
    def anywhere(square, color):
        yield Ray([(square + 7 * step) % 64 for step in range(1, 64)], quiet=False)
        yield from (Ray([target]) for target in range(64))

    rules = swapped("geometric", pawn=MoveGenerator("anywhere", rays=anywhere))
    position = rules.position("8/pppppppp/pppppppp/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/8 w - -")
    assert anymove.perft(position, 1, backend="compiled") == 24 * (32 + 8 * 4)
    assert anymove.perft(position, 2, backend="compiled") == position.perft(2)


def test_a_game_may_be_longer_than_one_call(rules, monkeypatch):
    monkeypatch.setattr("anymove.kernel.bitboard.player.PLIES_A_CALL", 7)
    assert assert_same_games(rules, count=5, seed=1)


def test_an_unwritable_cache_is_no_error(tmp_path):
    (blocked := tmp_path / "file").touch()
    env = {
        "NUMBA_CACHE_DIR": blocked / "cache",
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    command = "play", "-n", 1, "--seed", 1, "--backend"
    assert run(*command, "compiled", env=env).stdout == run(*command, "python").stdout


def test_an_en_passant_capture_that_is_a_double_step_opens_no_en_passant():
    def lunge(square, color):
        yield Ray(walk(square, (0, 2 * color.forward), 1))
        yield Ray(walk(square, (-1, color.forward), 1), quiet=False)

    rules = swapped(pawn=MoveGenerator("lunge", rays=lunge))
    position = rules.position("k7/8/4p3/5p2/8/4P3/8/K7 b - -")
    assert anymove.perft(position, 3, backend="compiled") == position.perft(3)


def test_the_cache_depends_on_every_module_that_the_kernel_takes_a_constant_from():
    from anymove.kernel import jit

    sources = [file.read_text() for file in Path(jit.__file__).parent.rglob("*.py")]
    compiled = "".join(source for source in sources if re.search("@(inner|called|entry)", source))
    names = set(re.findall(r"from (anymove\.[\w.]+)", compiled))
    assert len(names) > 5
    assert {Path(import_module(name).__file__) for name in names} <= set(jit._FILES)


@pytest.mark.slow
def test_a_damaged_cache_is_written_anew(tmp_path):
    words, env = ("perft", 1, "--backend", "compiled"), {"NUMBA_CACHE_DIR": tmp_path}
    run(*words, env=env)
    files = list(tmp_path.rglob("*.nb?"))
    assert files
    for path in files:
        path.write_bytes(b"")
    assert run(*words, env=env).stdout == "Nodes searched: 20\n"
    assert all(path.stat().st_size for path in files)


# Says when the first call of the kernel begins or ends, and then perhaps acts as LLVM does.
ANNOUNCED = """
import ctypes, os, signal, sys
from numba.core import event
from anymove.cli.main import main
from anymove.kernel.bitboard import perft

def interrupt():
    os.kill(os.getpid(), signal.SIGINT)
    sum(range(10**6))

class Compiler(event.Listener):
    def on_start(self, event):
        Compiler.on_start = Compiler.on_end
        ctypes.CFUNCTYPE(None)(interrupt)()

    def on_end(self, event):
        pass

def search(*arguments, search=perft._search):
    result = search(*arguments)
    print("counting", file=sys.stderr, flush=True)
    return result

perft._search = search
if os.environ.get("INTERRUPT"):
    event.register("numba:compile", Compiler())
sys.exit(main())
"""


@contextmanager
def endless_perft(**env):
    command = [sys.executable, "-c", ANNOUNCED, "perft", "12", "--backend", "compiled"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment(**env)) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_a_compiled_perft():
    with endless_perft() as process:
        assert process.stderr.readline() == b"counting\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_in_a_callback_of_the_compiler_is_not_lost(tmp_path):
    with endless_perft(INTERRUPT=1, NUMBA_CACHE_DIR=tmp_path) as process:
        assert process.stderr.read() == b"compiling the kernel, once only: up to a minute\n"
        assert process.wait(30) == 130
