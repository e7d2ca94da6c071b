"""An opening book of any size, open for random access."""

import os
import shutil
import tempfile
import threading
import uuid
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import IO, overload

from anymove.board.errors import FileError
from anymove.books.records import read_records
from anymove.notation.lines import file_name
from anymove.rules.internals import pack, packed_size, unpack
from anymove.rules.position import Position
from anymove.rules.rules import Rules

_BYTES_IN_MEMORY = 1 << 20
_INDEX_FOLDER: ContextVar[str | None] = ContextVar("index folder", default=None)


@contextmanager
def sharing_indexes(folder: str) -> Iterator[None]:
    """Meanwhile a book takes its index from `folder`, or leaves it there for other processes."""
    token = _INDEX_FOLDER.set(folder)
    try:
        yield
    finally:
        _INDEX_FOLDER.reset(token)


class Book(Sequence[Position]):
    """The positions of a FEN, EPD, perft or CSV file, or the end of each main line of a PGN file.

    Every record is checked once, when the book opens; a bad one raises an error that names its
    line, or with `skip_bad` is left out with a warning. The positions wait in a temporary file,
    so memory does not grow with the book.
    `rng.choice(Book(rules, "openings.epd"))` draws one, and the path "-" is standard input.
    """

    def __init__(
        self, rules: Rules, path: str | os.PathLike[str], *, skip_bad: bool = False
    ) -> None:
        self._rules = rules
        self._size = packed_size(rules)
        self._lock = threading.Lock()
        shared = None
        if folder := _INDEX_FOLDER.get():
            key = ascii((os.fspath(path), rules, rules.chess960, skip_bad))
            shared = os.path.join(folder, uuid.uuid5(uuid.NAMESPACE_URL, key).hex)
        if shared and os.path.exists(shared):
            self._spool: IO[bytes] = open(shared, "rb")  # noqa: SIM115
            weakref.finalize(self, _discard, self._spool)
        else:
            self._index(path, skip_bad, shared)
        self._length = self._spool.seek(0, os.SEEK_END) // self._size

    def _index(self, path: str | os.PathLike[str], skip_bad: bool, shared: str | None) -> None:
        self._spool = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, _discard, self._spool)
        try:
            for record in read_records(self._rules, path, skip_bad=skip_bad):
                self._spool.write(pack(record.position))
            self._spool.seek(0)
            if shared and os.path.isdir(os.path.dirname(shared)):  # Not on another machine.
                with open(shared, "wb") as copy:
                    shutil.copyfileobj(self._spool, copy)
        except OSError as error:
            problem = f"cannot index {file_name(path)} in a temporary file: {error.strerror}"
            raise FileError(problem) from None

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
            self._spool.seek(indexes[index] * self._size)
            return unpack(self._rules, self._spool.read(self._size))


def _discard(spool: IO[bytes]) -> None:
    with suppress(OSError):  # Closing flushes, which fails again on a full disk.
        spool.close()
