"""The one reader of files: lines of text, however an editor or a platform saved them."""

import codecs
import io
import json
import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from anymove.board.errors import AnymoveError, FileError, NotationError, shorten
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.notation.eastern.other_formats import refuse_other_formats

STANDARD_INPUT = "-"

PADDING = " \t\r\n\u00a0\ufeff\u200b\0\x1a"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Books are joined from many sources, so one file may hold both UTF-8 and Windows-1252."""
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("anymove.cp1252", _as_windows_1252)


class Line(NamedTuple):
    """`text` has no padding at either end, and `tabs` counts those that stood before it."""

    file: str
    number: int
    text: str
    tabs: int = 0

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}"

    def with_text(self, text: str) -> "Line":
        """Something that stands on this line, such as a move or a count."""
        return Line(self.file, self.number, text)

    def error(self, problem: str) -> NotationError:
        return NotationError(f"{self.place}: {problem}")


Warn = Callable[[Line, str], None]


@contextmanager
def located(line: Line) -> Iterator[None]:
    """A context that says in any error raised inside which file and line it is about."""
    try:
        yield
    except AnymoveError as error:
        raise type(error)(f"{line.place}: {error}") from error.__cause__


def file_name(path: str | os.PathLike[str]) -> str:
    name = os.fspath(path)
    return "standard input" if name == STANDARD_INPUT else shorten(name, 260)


def is_pipe(path: str | os.PathLike[str]) -> bool:
    """Whether a path can be read only once, or only by this process."""
    name = os.fspath(path)
    if name == STANDARD_INPUT or name.startswith(("/dev/stdin", "/dev/fd/", "/proc/self/")):
        return True
    return os.path.exists(name) and not os.path.isfile(name)


def read_lines(path: str | os.PathLike[str]) -> Generator[Line, None, None]:
    """Stream a file's lines, blank ones too, without padding at either end."""
    name = file_name(path)
    try:
        if os.fspath(path) != STANDARD_INPUT:
            with open(path, "rb") as source:
                yield from _split_lines(source, name)
        elif sys.stdin is None:
            raise FileError("standard input is closed")
        else:
            yield from _split_lines(sys.stdin.buffer, name)
    except FileNotFoundError:
        raise FileError(f"{name}: no such file") from None
    except UnicodeError:
        raise FileError(f"{name}: the text is cut or damaged") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):
            raise FileError(f"{name} is a folder, not a file") from None
        raise FileError(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None


def _split_lines(source: BinaryIO, name: str) -> Iterator[Line]:
    stream = io.BufferedReader(source)  # type: ignore[type-var]
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek()), "anymove.cp1252")
    try:
        refuse_other_formats(name, stream.peek())
        texts = iter(lambda: text.readline(MAX_RECORD_BYTES + 1), "")
        lines = (_clean(name, number, raw) for number, raw in enumerate(texts, 1))
        # Reading ahead finds binary data before its first line is blamed as a bad FEN.
        if not (first := list(islice(lines, 16))):
            raise FileError(f"{name} is empty")
        yield from chain(first, lines)
    finally:
        if not source.closed:  # The wrappers would close it, and it may be standard input.
            text.detach().detach()


def _clean(name: str, number: int, raw: str) -> Line:
    text = raw.strip(PADDING)
    line = Line(name, number, text, raw.count("\t", 0, raw.find(text[:1])))
    if "\0" in line.text:
        raise FileError(f"{line.place}: this is binary data; if it is an archive, unpack it first")
    if len(raw.rstrip("\n").encode()) > MAX_RECORD_BYTES:
        raise FileError(f"{line.place}: the line is longer than the limit of 1 MiB")
    return line
