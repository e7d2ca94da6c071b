"""Which items a batch holds. Item i depends only on the seed, i and the options."""

from typing import NamedTuple

from anymove.board.limits import MAX_COUNT, MAX_JOBS, MAX_SEED, whole_number
from anymove.board.rng import fresh_seed


class Batch(NamedTuple):
    seed: int
    indexes: range
    jobs: int


def plan_batch(count: int | None, seed: int | None, start: int, jobs: int) -> Batch:
    """Check the arguments. With no count the batch is endless, and with no seed one is drawn."""
    start = whole_number(start, "the start", 0, MAX_COUNT)
    count = MAX_COUNT if count is None else whole_number(count, "the count", 0, MAX_COUNT)
    seed = fresh_seed() if seed is None else whole_number(seed, "the seed", 0, MAX_SEED)
    return Batch(seed, range(start, start + count), check_jobs(jobs))


def check_jobs(jobs: int) -> int:
    return whole_number(jobs, "the number of jobs", 1, MAX_JOBS)
