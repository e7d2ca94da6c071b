"""A command's results on standard output."""

from __future__ import annotations

import errno
import sys
from contextlib import suppress
from typing import BinaryIO, NoReturn

from anymove.board.errors import FileError


class Output:
    """Text for a person or a pipe, flushed at each write. A failed write is a `FileError`."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"

    def __enter__(self) -> Output:
        return self

    def __exit__(self, *details: object) -> None:
        with suppress(OSError):  # Already reported, and it would be again when Python exits.
            self.stream.close()

    def line(self, text: str = "") -> None:
        self.write(text + "\n")

    def write(self, text: str) -> None:
        try:
            self.stream.write(text.encode(self.encoding, "backslashreplace"))
            self.stream.flush()
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if sys.platform == "win32" and error.errno == errno.EINVAL:
                raise BrokenPipeError from None
            fail_to_write("standard output", error)


def fail_to_write(name: str, error: OSError) -> NoReturn:
    if isinstance(error, BrokenPipeError):
        raise error
    raise FileError(f"cannot write {name}: {error.strerror or error}") from None
