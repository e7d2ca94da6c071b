"""A progress bar on standard error, shown only on a terminal and only when a job takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_PATIENCE_SECONDS = 0.5


@contextmanager
def progress(
    total: int | None, unit: str, *, shown: bool = True
) -> Iterator[Callable[[int], object]]:
    """A context that gives a function to call with each amount of work done."""
    if not (shown and sys.stderr.isatty()):
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=_PATIENCE_SECONDS, leave=False) as bar:
        yield bar.update
