"""Spreading tasks over workers, with the results in order and in constant memory.

They would run ahead of a slow reader without limit, so they get the tasks in rounds.
"""

import os
import pickle
import re
import shutil
import signal
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from functools import cached_property, lru_cache, partial
from importlib import import_module
from itertools import islice
from operator import length_hint
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from anymove.board.errors import AnymoveError, AnymoveWarning, OptionError
from anymove.books.book import sharing_indexes
from anymove.host.streams import reserve_input, reserve_output

Task = TypeVar("Task")
Result = TypeVar("Result")
Work = Callable[[Iterable[Task]], Iterator[Result]]

_CHUNK_SECONDS = 0.04
_LARGEST_CHUNK = 1024
_CHUNKS_A_WORKER = 32  # In one round.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # Else numpy starts one for each core in each worker.


def spread(
    prepare: Callable[[], Work[Task, Result]], tasks: Iterable[Task], jobs: int
) -> Generator[Result, None, None]:
    """`prepare()(tasks)` on `jobs` workers. `prepare` runs here at once, and once in each."""
    jobs = min(jobs, length_hint(tasks, jobs))
    try:
        os.getcwd()
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True) if jobs > 1 else None
    except OSError:  # joblib's workers need both folders, and one job gives the same results.
        folder = None
    if not folder:
        return (result for result in prepare()(tasks))
    with sharing_indexes(folder.name):
        prepare()
    return _in_rounds(prepare, iter(tasks), jobs, folder)


def _in_rounds(
    prepare: object, tasks: Iterator[Any], jobs: int, folder: "tempfile.TemporaryDirectory[str]"
) -> Generator[Any, None, None]:
    import joblib

    recipe = pickle.dumps(joblib.wrap_non_picklable_objects(prepare, keep_wrapper=False))
    pool = _Pool(jobs, folder.name, partial(_do_chunk, recipe, folder.name))
    with folder, closing(pool):
        size, count = 1, pool.size
        full_round = count * _CHUNKS_A_WORKER
        while True:
            taken, unreadable = _up_to_error(islice(tasks, size * count))
            size, busy = max(1, len(taken) // count), 1e-6
            chunks = [taken[first : first + size] for first in range(0, len(taken), size)]
            for results, error, seconds in pool.run(chunks) if chunks else ():
                yield from results
                if error:
                    raise error
                busy += seconds
            if unreadable:
                raise unreadable
            if not taken:
                return
            size = max(1, min(int(len(taken) * _CHUNK_SECONDS / busy), len(taken), _LARGEST_CHUNK))
            count = full_round


def _up_to_error(items: Iterable[Result]) -> tuple[list[Result], AnymoveError | None]:
    """An error is held back, so that the items before it can go first."""
    taken: list[Result] = []
    try:
        taken.extend(items)
    except AnymoveError as error:
        return taken, error
    return taken, None


class _Pool:
    """Processes of our own, or else the back end that the caller has chosen for joblib.

    joblib's own processes are one pool for the whole program, and so not ours to end. Calls go out
    on a thread that Ctrl-C cannot reach.
    """

    def __init__(self, jobs: int, folder: str, work: Callable[[list[Any]], Any]) -> None:
        from multiprocessing import Pipe

        from joblib.parallel import LokyBackend, Parallel, effective_n_jobs, get_active_backend

        self.size: int = effective_n_jobs(jobs)
        self._folder, self._work = folder, work
        self._lifeline, self._our_end = Pipe(duplex=False)
        self._local = isinstance(get_active_backend()[0], LokyBackend) and self.size > 1
        self._parallel = Parallel(jobs, pre_dispatch="all", batch_size=1)
        self._thread = threading.Thread()

    def run(self, chunks: list[Any]) -> Iterator[Any]:
        replies: SimpleQueue[Any] = SimpleQueue()
        arguments = self._replies(chunks), replies.put
        self._thread = threading.Thread(target=_collect, args=arguments, daemon=True)
        self._thread.start()
        while True:
            with suppress(Empty):  # On Windows, Ctrl-C cannot end a wait that has no limit.
                if (reply := replies.get(timeout=0.2)) is None:
                    return
                yield reply

    def close(self) -> None:
        self._our_end.close()
        if self._thread.is_alive():
            self._thread.join(5)

    def _replies(self, chunks: list[Any]) -> Iterator[Any]:
        if not self._local:
            yield from self._parallel([(self._work, (chunk,), {}) for chunk in chunks])
            return
        if os.name == "posix":
            # Trackers and workers inherit these blocks. A tracker's start lifts that on Ctrl-C.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
            for module in "multiprocessing", "joblib.externals.loky.backend":
                import_module(f"{module}.resource_tracker").ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        for future in [self._executor.submit(self._work, chunk) for chunk in chunks]:
            yield future.result()

    @cached_property
    def _executor(self) -> Any:
        from joblib.externals.loky import ProcessPoolExecutor

        start = {"initializer": _start_worker, "initargs": (self._lifeline, self._folder)}
        return ProcessPoolExecutor(self.size, env=_ONE_THREAD, **start)


def _collect(replies: Iterator[Any], put: Callable[[Any], None]) -> None:
    try:
        for reply in replies:
            put(reply)
    except OSError as error:
        put(([], OptionError(f"cannot start a worker process: {error.strerror}"), 0))
    except BrokenExecutor as error:
        status = re.search(r"\((-?\d+)\)", str(error))
        detail = f" with status {status[1]}" if status else ""
        put(([], AnymoveError(f"a worker process died{detail}"), 0))
    except BaseException as error:
        put(([], error, 0))
    put(None)


def _start_worker(lifeline: Any, folder: str) -> None:
    """Only for our own processes: a cluster's workers are not ours."""

    def end_with_the_batch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()  # Nothing is sent, but the pipe closes even if the parent is killed.
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    reserve_output().close()
    reserve_input().close()
    warnings.simplefilter("ignore", AnymoveWarning)  # The parent has given them already.
    threading.Thread(target=end_with_the_batch, daemon=True).start()


def _do_chunk(recipe: bytes, folder: str, chunk: list[Any]) -> tuple[list[Any], object, float]:
    """The results, the error that cut them short if any, and the time that they took."""
    work = _prepared(recipe, folder, threading.get_ident())
    began = time.perf_counter()
    return *_up_to_error(work(chunk)), time.perf_counter() - began


@lru_cache(maxsize=64)
def _prepared(recipe: bytes, folder: str, thread: int) -> Any:
    """Work has state, so each thread of a cluster's worker prepares its own."""
    with sharing_indexes(folder):
        return pickle.loads(recipe)()
