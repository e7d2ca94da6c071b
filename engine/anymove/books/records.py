"""The positions in a file of any kind, and what becomes of its bad records."""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from contextvars import ContextVar

from anymove.board.errors import AnymoveWarning, FileError, MoveError, NotationError, PositionError
from anymove.books.entry import Entry, Record, record_of
from anymove.books.file_kinds import read_any
from anymove.books.pgn_games import final_position
from anymove.books.pgn_reader import PgnGame
from anymove.notation.lines import Line, Warn, file_name, read_lines
from anymove.rules.rules import Rules

# Called at each record, and may raise to stop a reading that a plugin has begun in this thread.
POLL: ContextVar[Callable[[], None]] = ContextVar("poll", default=lambda: None)

_MOST_WARNINGS = 10
# What Chinese characters turn into when they are read as UTF-8 or Windows-1252, and are neither.
_GARBLED = "[\u00a1-\u07ff]{2}"


def read_records(
    rules: Rules, path: str | os.PathLike[str], *, skip_bad: bool = False
) -> Iterator[Record]:
    """Stream a file's positions; of PGN, the end of each main line.

    A bad record is an error, or with `skip_bad` a warning. A file with no good one is an error.
    """
    remarks, skips, good = _Warnings(), _Warnings(), 0

    def warn(line: Line, message: str) -> None:
        remarks.add(f"{line.place}: {message}")

    with closing(read_lines(path)) as lines:
        for written in read_any(lines, warn):
            POLL.get()()
            try:
                record = _record(rules, written, warn)
            except (NotationError, PositionError, MoveError) as error:
                problem = str(error)
                if "ucci" in rules.variant.dialects and re.search(_GARBLED, problem):
                    problem += "; if the file is in GBK or Big5, save it as UTF-8"
                if not skip_bad:
                    raise type(error)(f"{problem} (--skip-bad skips such records)") from None
                skips.add(f"skipped {problem}")
            else:
                good += 1
                yield record
    name = file_name(path)
    if not good:
        cause = f": every record is bad ({skips.count} skipped)" if skips.count else ""
        raise FileError(f"{name} holds no positions{cause}")
    if skips.count:
        total = f"{name}: skipped {skips.count} of {skips.count + good} records"
        warnings.warn(total, AnymoveWarning, stacklevel=2)


def _record(rules: Rules, written: PgnGame | Entry | NotationError, warn: Warn) -> Record:
    if isinstance(written, NotationError):
        raise written
    if isinstance(written, PgnGame):
        return Record(written.line, final_position(rules, written, warn), {})
    return record_of(rules, written, warn)


class _Warnings:
    """Counts warnings of one kind, and shows the first few."""

    def __init__(self) -> None:
        self.count = 0

    def add(self, message: str) -> None:
        self.count += 1
        if self.count == _MOST_WARNINGS:
            message += " (further warnings of this kind are not shown)"
        if self.count <= _MOST_WARNINGS:
            warnings.warn(message, AnymoveWarning, stacklevel=2)
