"""Spreading tasks over worker processes, with the results in order and in constant memory.

Workers are plain subprocesses on every platform: nothing is inherited by a fork, and a caller's
script needs no `__main__` guard.
"""

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from typing import Any, TypeVar

from anymove.board.errors import AnymoveError, OptionError
from anymove.rules.rules import Rules

Task = TypeVar("Task")
Result = TypeVar("Result")

# Built once a process, by a module-level function of the rules and some picklable arguments.
Work = Callable[[Iterable[Task]], Iterator[Result]]
# What a worker sends back for a chunk: its results, the error that cut it short, the time taken.
Reply = tuple[list[Any], AnymoveError | None, float]

_CHUNK_SECONDS = 0.05
_LARGEST_CHUNK = 4096
_CHUNKS_AHEAD = 8
_BOOTSTRAP = (
    "import sys; sys.path[:] = sys.argv[1:]; from anymove.play.worker import serve; serve()"
)


def spread(
    rules: Rules,
    prepare: Callable[..., Work[Task, Result]],
    arguments: tuple[object, ...],
    tasks: Iterable[Task],
    jobs: int,
) -> Generator[Result, None, None]:
    """The same as `prepare(rules, *arguments)(tasks)`, done by up to `jobs` processes."""
    briefing = pickle.dumps((rules, prepare, arguments))
    workers: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def run(chunk: list[Task]) -> Reply:
        worker = idle.get()
        try:
            return worker.run(chunk)
        finally:
            idle.put(worker)

    failures: list[AnymoveError] = []
    remaining = _up_to_failure(tasks, failures)
    pending: deque[Future[Reply]] = deque()
    chunk_size = 1
    threads = ThreadPoolExecutor(jobs)
    try:
        while True:
            while len(pending) < _CHUNKS_AHEAD * jobs:
                if not (chunk := list(islice(remaining, chunk_size))):
                    break
                if len(workers) < jobs:
                    workers.append(_Worker(briefing))
                    idle.put(workers[-1])
                pending.append(threads.submit(run, chunk))
            if not pending:
                break
            results, error, seconds = _await(pending.popleft())
            yield from results
            if error:
                raise error
            fitting = int(len(results) * _CHUNK_SECONDS / max(seconds, 1e-6))
            chunk_size = max(1, min(fitting, 2 * len(results), _LARGEST_CHUNK))
    finally:
        for worker in workers:
            worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()
    if failures:
        raise failures[0]


def _up_to_failure(tasks: Iterable[Task], failures: list[AnymoveError]) -> Iterator[Task]:
    """Tasks are read ahead, but a failure to read one must wait for the results before it."""
    try:
        yield from tasks
    except AnymoveError as error:
        failures.append(error)


def _await(future: Future[Reply]) -> Reply:
    while True:
        with suppress(TimeoutError):  # On Windows, Ctrl-C cannot end a wait that has no limit.
            return future.result(timeout=0.2)


class _Worker:
    def __init__(self, briefing: bytes) -> None:
        try:
            # In its own session, Ctrl-C reaches only the parent, which then ends the worker.
            self._process = subprocess.Popen(
                [sys.executable, "-c", _BOOTSTRAP, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise OptionError(f"cannot start a worker process: {error.strerror}") from None
        self._unsent = briefing

    def run(self, chunk: list[Any]) -> Reply:
        process = self._process
        assert process.stdin and process.stdout  # noqa: PT018
        try:
            process.stdin.write(self._unsent + pickle.dumps(chunk))
            process.stdin.flush()
            self._unsent = b""
            reply: Reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            process.kill()
            return [], AnymoveError(f"a worker process died with status {process.wait()}"), 0
        return reply

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:  # Closes the pipes, and waits.
            pass
