"""Perft over several processes and either backend."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import lru_cache, partial

from anymove.board.limits import DEPTH, HASH_MB, JOBS
from anymove.board.move import Move
from anymove.play.backend import Switch
from anymove.play.batches.jobs import Work, spread
from anymove.play.batches.shared_memory import SharedMemory
from anymove.rules import perft as python
from anymove.rules.internals import pack, state_of, unpack
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.state import State

DEFAULT_HASH_MB = 64

# Python counts about this many nodes in the time that it plays one ply.
_NODES_A_PLY = 50
# From this depth on, the tree is split at the second ply, for an even load and a smooth bar.
_SPLIT_DEPTH = 5

# A packed position, a depth, and an estimate of the nodes up to here, to choose the backend.
_Task = tuple[bytes, int, int]


def perft(
    position: Position,
    depth: int,
    *,
    jobs: int = 1,
    backend: str = "auto",
    hash_mb: int = DEFAULT_HASH_MB,
) -> int:
    """`position.perft(depth)`, on `jobs` processes and "auto", "python" or "compiled".

    The compiled path has a transposition table of `hash_mb` megabytes, or none for 0.

    >>> from anymove import load_rules
    >>> perft(load_rules().position(), 3)
    8902
    """
    if DEPTH.read(depth) == 0:
        return 1
    return sum(divide(position, depth, jobs=jobs, backend=backend, hash_mb=hash_mb).values())


def divide(
    position: Position,
    depth: int,
    *,
    jobs: int = 1,
    backend: str = "auto",
    hash_mb: int = DEFAULT_HASH_MB,
) -> dict[Move, int]:
    """The share of each legal move in `perft`.

    >>> from anymove import Move, load_rules
    >>> divide(load_rules().position(), 3)[Move(12, 28)]
    600
    """
    return dict(Division(position, depth).run(jobs, backend, lambda amount: None, hash_mb))


class Division:
    """A perft cut into `size` subtrees."""

    def __init__(self, position: Position, depth: int) -> None:
        self._position = position
        self._depth = depth = DEPTH._replace(low=1).read(depth)
        self._subtrees: dict[Move, list[tuple[Position, int]]] = {}
        for move in position.legal_moves():
            after = position.play(move)
            if depth < _SPLIT_DEPTH:
                self._subtrees[move] = [(after, depth - 1)]
            else:
                self._subtrees[move] = [(after.play(m), depth - 2) for m in after.legal_moves()]
        self.size = sum(map(len, self._subtrees.values()))

    def run(
        self,
        jobs: int,
        backend: str,
        advance: Callable[[int], object],
        hash_mb: int = DEFAULT_HASH_MB,
    ) -> Iterator[tuple[Move, int]]:
        nodes = self._estimate()
        tasks = ((pack(root), d, nodes) for trees in self._subtrees.values() for root, d in trees)
        with closing(_count(self._position.rules, tasks, jobs, backend, hash_mb)) as counts:
            for move, subtrees in self._subtrees.items():
                total = 0
                for _ in subtrees:
                    total += next(counts)
                    advance(1)
                yield move, total

    def _estimate(self) -> int:
        if self._depth < 4:
            return 0
        known = self._position.perft(3)
        return int(min(known, 1000**3) ** (min(self._depth, 30) / 3))


def count_each(
    rules: Rules,
    requests: Iterable[tuple[Position, int, int]],
    jobs: int,
    backend: str,
    hash_mb: int = DEFAULT_HASH_MB,
) -> Generator[int, None, None]:
    """The perft of each position at a depth, given the count that it is expected to have."""

    def tasks() -> Iterator[_Task]:
        nodes = 0
        for position, depth, expected in requests:
            nodes += expected
            yield pack(position), depth, nodes

    return _count(rules, tasks(), jobs, backend, hash_mb)


def reference_counts(position: Position, depth: int) -> dict[Move, int]:
    """`divide` for one of many positions: the kernel takes over once they add up to enough."""
    if depth >= _SPLIT_DEPTH:
        return divide(position, depth)
    if depth < 3:  # The kernel would take longer to be handed each position.
        return {move: position.play(move).perft(depth - 1) for move in position.legal_moves()}
    count = _running_counter(position.rules)
    return {move: count(position.play(move), depth - 1) for move in position.legal_moves()}


@lru_cache(maxsize=4)
def _running_counter(rules: Rules) -> Callable[[Position, int], int]:
    work = _prepare(rules, "auto", 1, 0, None)
    nodes = 0

    def count(position: Position, depth: int) -> int:
        nonlocal nodes
        (leaves,) = work([(pack(position), depth, nodes)])
        nodes += leaves
        return leaves

    return count


def _count(
    rules: Rules, tasks: Iterable[_Task], jobs: int, backend: str, hash_mb: int
) -> Generator[int, None, None]:
    hash_mb, jobs = HASH_MB.read(hash_mb), JOBS.read(jobs)
    shared = SharedMemory(hash_mb << 20) if jobs > 1 and hash_mb and backend != "python" else None
    return spread(partial(_prepare, rules, backend, jobs, hash_mb, shared), tasks, jobs)


def _prepare(
    rules: Rules, backend: str, jobs: int, hash_mb: int, shared: SharedMemory | None
) -> Work[_Task, int]:
    count: Callable[[State, int], int] = python.perft
    switch = Switch(rules, backend)

    def work(tasks: Iterable[_Task]) -> Iterator[int]:
        nonlocal count
        for packed, depth, nodes in tasks:
            if switch.is_due(nodes // (_NODES_A_PLY * jobs)):
                count = switch.counter(hash_mb, shared)
            yield count(state_of(unpack(rules, packed)), depth)

    return work
