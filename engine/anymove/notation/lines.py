"""The one reader of files: lines of text, however an editor or a platform saved them."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Generator, Iterator
from typing import BinaryIO, NamedTuple

from anymove.board.errors import AnymoveError, FileError, shorten
from anymove.board.limits import MAX_RECORD_BYTES

STANDARD_INPUT = "-"

_CHUNK = 1 << 16
PADDING = " \t\r\n\u00a0\ufeff\u200b\0\x1a"
_ARCHIVES = {
    b"PK\x03\x04": "a zip archive",
    b"PK\x05\x06": "a zip archive",
    b"\x1f\x8b": "compressed with gzip",
    b"BZh91AY": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
}
# The little-endian mark of UTF-32 begins with that of UTF-16, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Line(NamedTuple):
    file: str
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}"


class located:  # noqa: N801
    """A context that says in any error raised inside which file and line it is about."""

    def __init__(self, line: Line) -> None:
        self._line = line

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, AnymoveError):
            raise type(error)(f"{self._line.place}: {error}") from error.__cause__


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
        if os.fspath(path) == STANDARD_INPUT:
            if sys.stdin is None:
                raise FileError("standard input is closed")
            yield from split_lines(sys.stdin.buffer, name)
        elif os.path.isdir(path):
            raise FileError(f"{name} is a folder, not a file")
        else:
            with open(path, "rb") as stream:
                yield from split_lines(stream, name)
    except FileNotFoundError:
        raise FileError(f"{name}: no such file") from None
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None


def split_lines(stream: BinaryIO, name: str) -> Iterator[Line]:
    chunk = stream.read(_CHUNK)
    decode = _decoder(chunk, name)
    number, unfinished = 0, ""
    while True:
        try:
            *texts, unfinished = (unfinished + decode(chunk, not chunk)).split("\n")
        except UnicodeError:
            raise FileError(f"{name}: the text after line {number} is cut or damaged") from None
        if unfinished and (not chunk or len(unfinished) > MAX_RECORD_BYTES):
            texts.append(unfinished)
        for number, text in enumerate(texts, number + 1):  # noqa: B020
            yield _clean(Line(name, number, text))
        if not chunk:
            return
        chunk = stream.read(_CHUNK)


def _decoder(head: bytes, name: str) -> Callable[[bytes, bool], str]:
    """Choose a decoder from a file's first bytes. It also turns CR and CRLF into LF."""
    if not head:
        raise FileError(f"{name} is empty")
    for signature, kind in _ARCHIVES.items():
        if head.startswith(signature):
            raise FileError(f"{name} is {kind}; unpack it first")
    encoding = next((encoding for mark, encoding in _MARKS.items() if head.startswith(mark)), None)
    if encoding is None and len(head) >= 8:
        # UTF-16 without a mark shows as ASCII with every other byte zero.
        if all(head[:8:2]) and not any(head[1:8:2]):
            encoding = "utf-16-le"
        elif all(head[1:8:2]) and not any(head[:8:2]):
            encoding = "utf-16-be"
    errors = "strict" if encoding else "surrogateescape"
    characters = codecs.getincrementaldecoder(encoding or "utf-8")(errors)
    return io.IncrementalNewlineDecoder(characters, translate=True).decode


def _clean(line: Line) -> Line:
    text = line.text
    size = len(text)
    if not text.isascii():
        raw = text.encode("utf-8", "surrogateescape")
        size = len(raw)
        try:
            text = raw.decode("utf-8")
        except UnicodeDecodeError:
            text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if size > MAX_RECORD_BYTES:
        raise FileError(f"{line.place}: the line is longer than the limit of 1 MiB")
    text = text.strip(PADDING)
    if "\0" in text:
        raise FileError(f"{line.place}: this is binary data, not text")
    return Line(line.file, line.number, text)


def is_content(line: Line) -> bool:
    """Whether a line is more than a blank or a comment."""
    return bool(line.text.strip()) and not line.text.startswith("#")
