"""Which items a batch holds. Item i depends only on the seed, i and the options."""

from typing import NamedTuple

from anymove.board.limits import COUNT, JOBS, MAX_COUNT, SEED
from anymove.board.rng import fresh_seed


class Batch(NamedTuple):
    seed: int
    indexes: range
    jobs: int

    def share(self, done: int) -> int:
        """A worker's number of items. Few may be taken from an endless batch: those `done`."""
        return max(len(self.indexes) % MAX_COUNT // self.jobs, done)


def plan_batch(count: int | None, seed: int | None, start: int, jobs: int) -> Batch:
    """Check the arguments. With no count the batch is endless, and with no seed one is drawn."""
    start = COUNT.read(start, "the start")
    count = MAX_COUNT if count is None else COUNT.read(count)
    seed = fresh_seed() if seed is None else SEED.read(seed)
    return Batch(seed, range(start, start + count), JOBS.read(jobs))
