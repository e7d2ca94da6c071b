"""An opening book of any size, open for random access."""

import os
import tempfile
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from typing import overload

from anymove.board.errors import FileError
from anymove.notation.lines import file_name
from anymove.play.records import read_records
from anymove.rules.internals import pack, unpack
from anymove.rules.packed import PACKED_SIZE
from anymove.rules.position import Position
from anymove.rules.rules import Rules

_BYTES_IN_MEMORY = 1 << 20


class Book(Sequence[Position]):
    """The positions of a FEN, EPD or perft file, or the end of each main line of a PGN file.

    Every record is checked once, when the book opens; a bad one raises an error that names its
    line. The positions wait in a temporary file, so memory does not grow with the book.
    `rng.choice(Book(rules, "openings.epd"))` draws one, and the path "-" is standard input.
    """

    def __init__(self, rules: Rules, path: str | os.PathLike[str]) -> None:
        self._rules = rules
        self._lock = threading.Lock()
        self._spool = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, _discard, self._spool)
        try:
            for record in read_records(rules, path):
                self._spool.write(pack(record.position))
            self._spool.flush()
        except OSError as error:
            problem = f"cannot index {file_name(path)} in a temporary file: {error.strerror}"
            raise FileError(problem) from None
        self._length = self._spool.tell() // PACKED_SIZE

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Position: ...

    @overload
    def __getitem__(self, index: slice) -> list[Position]: ...

    def __getitem__(self, index: int | slice) -> Position | list[Position]:
        indexes = range(self._length)
        if isinstance(index, slice):
            return [self[each] for each in indexes[index]]
        with self._lock:
            self._spool.seek(indexes[index] * PACKED_SIZE)
            return unpack(self._rules, self._spool.read(PACKED_SIZE))


def _discard(spool: "tempfile.SpooledTemporaryFile[bytes]") -> None:
    with suppress(OSError):  # Closing flushes, which fails again on a full disk.
        spool.close()
