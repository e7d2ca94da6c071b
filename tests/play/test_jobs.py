import os
import subprocess
import sys
import time
from itertools import count, islice

import chess
import joblib
import pytest
from distributed import Client

import anymove
from anymove import random_games, random_positions
from anymove.books.book import sharing_indexes
from anymove.play.batches import jobs

ENDGAME = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "book.epd").write_text(f"{ENDGAME}\n{chess.STARTING_FEN}\n")
    return path


def batches(rules, book, jobs):
    options = {"count": 20, "seed": 1, "jobs": jobs, "book": book}
    return random_games(rules, max_plies=4, **options), random_positions(rules, plies=2, **options)


@pytest.mark.slow
def test_a_book_is_read_only_once_and_two_batches_can_alternate(rules, book):
    alone, shared = batches(rules, book, 1), batches(rules, book, 2)
    book.unlink()
    assert list(zip(*shared, strict=True)) == list(zip(*alone, strict=True))


def test_a_worker_that_cannot_see_the_index_reads_the_book(rules, book, tmp_path):
    with sharing_indexes(str(tmp_path / "on another machine")):
        assert anymove.Book(rules, book)[0].fen() == ENDGAME


def test_workers_do_not_run_far_ahead_of_the_reader(monkeypatch):
    monkeypatch.setattr(jobs, "_LARGEST_CHUNK", 2)
    tasks = count()
    results = jobs.spread(lambda: lambda chunk: (-task for task in chunk), tasks, 2)
    assert list(islice(results, 300)) == list(range(0, -300, -1))
    time.sleep(0.3)
    assert next(tasks) < 600
    results.close()


@pytest.mark.slow
def test_a_script_needs_no_guard_and_one_job_no_joblib(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys, anymove\n"
        "for jobs in 1, 2:\n"
        "    nodes = anymove.perft(anymove.load_rules().position(), 2, jobs=jobs)\n"
        "    print(nodes, 'joblib' in sys.modules)\n"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("400 False\n400 True\n", "")


CALLER = """
import os, anymove
from joblib import Parallel, delayed

def workers(parallel):
    return set(parallel(delayed(os.getpid)() for _ in range(20)))

with Parallel(2) as parallel:
    before = workers(parallel)
    games = anymove.random_games(anymove.load_rules(), count=40, seed=1, jobs=2, max_plies=3)
    print(sum(parallel(delayed(len)(game.moves) for game in games)))
    print(len(before | workers(parallel)) <= 2)
"""


def test_a_batch_feeds_the_callers_own_pool_and_leaves_it_alive():
    command = [sys.executable, "-c", CALLER]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("120\nTrue\n", "")


@pytest.mark.parametrize("backend", ["multiprocessing", "threading"])
def test_joblibs_other_back_ends_give_the_same_results(rules, book, backend):
    expected = list(map(list, batches(rules, book, 1)))
    with joblib.parallel_config(backend=backend):
        assert list(map(list, batches(rules, book, 2))) == expected


@pytest.mark.slow
def test_a_batch_runs_on_a_dask_cluster(rules, book):
    expected = list(zip(*batches(rules, book, 1), strict=True))
    local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 1}
    local["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with Client(threads_per_worker=2, **local) as client, joblib.parallel_config(backend="dask"):
        assert list(zip(*batches(rules, book, 2), strict=True)) == expected
        assert anymove.perft(rules.position(ENDGAME), 3, jobs=2) == 2812
        places = jobs.spread(lambda: lambda chunk: (os.getpid() for _ in chunk), range(4), 2)
        assert set(places) == set(client.run(os.getpid).values())
