"""Streaming a batch in whole records, whenever Ctrl-C comes."""

import signal
import sys
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import Generic, TypeVar

from anymove.cli.output.file import RolledBackError
from anymove.cli.output.progress import progress
from anymove.play.batches.batch import Batch

T = TypeVar("T")

_FLUSH_SECONDS = 0.05


def record_batch(
    records: Generator[T, None, None],
    keep: Callable[[list[T]], None],
    batch: Batch,
    unit: str,
    *,
    bar: bool,
    resumable: bool = True,
) -> None:
    """Hand the records to `keep` in blocks, and say where to go on after Ctrl-C or a full disk."""
    blocks = _Blocks(keep)
    total = len(batch.indexes)
    signal.signal(signal.SIGINT, blocks.interrupt)
    try:
        with closing(records), progress(total, unit, shown=bar) as advance:
            blocks.drain(records, advance)
    except (KeyboardInterrupt, RolledBackError) as error:
        rest = f"--seed {batch.seed} --start {batch.indexes.start + blocks.kept}"
        advice = (
            f"; go on in another file with {rest} -n {total - blocks.kept}" if resumable else ""
        )
        if isinstance(error, RolledBackError):
            raise RolledBackError(f"{error}{advice}") from None
        print(f"anymove: interrupted after {blocks.kept} {unit}{advice}", file=sys.stderr)
        raise


def unfinished(played: int, wanted: int) -> str:
    """The heading of figures that are about fewer games than were asked for."""
    return f"UNFINISHED: only {played:,} of {wanted:,} games were played.\n\n"


class _Blocks(Generic[T]):
    """`kept` stays exact, since Ctrl-C waits for a block to be written."""

    def __init__(self, keep: Callable[[list[T]], None]) -> None:
        self.kept = 0
        self._keep = keep
        self._block: list[T] = []
        self._writing = False
        self._interrupted = False

    def drain(self, records: Iterable[T], advance: Callable[[int], object]) -> None:
        due = 0.0
        try:
            for record in records:
                self._block.append(record)
                if (now := time.monotonic()) >= due:
                    due = now + _FLUSH_SECONDS
                    advance(len(self._block))
                    self._flush()
        finally:
            self._flush()

    def interrupt(self, number: int, frame: object) -> None:
        # The first Ctrl-C waits for a write to end. A second one breaks only into a write, which
        # may be stuck on a pipe, and never into the cleaning up.
        again, self._interrupted = self._interrupted, True
        may_break_in = self._writing if again else not self._writing
        if may_break_in:
            self._writing = False
            raise KeyboardInterrupt

    def _flush(self) -> None:
        self._writing = True
        block, self._block = self._block, []
        if block:
            self._keep(block)
        self.kept += len(block)
        self._writing = False
        if self._interrupted:
            raise KeyboardInterrupt
