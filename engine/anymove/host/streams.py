"""Keeping plugins off the standard streams, which carry results or a protocol."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, TextIO

from anymove.board.errors import FileError


def reserve_output() -> BinaryIO:
    """Take standard output for ourselves. Whatever else is printed goes to standard error.

    The descriptor itself is moved, which also covers C extensions and child processes.
    """
    for descriptor in 0, 1, 2:  # A GUI or a service may start us with some of them closed.
        try:
            os.fstat(descriptor)
        except OSError:
            mode = os.O_RDONLY if descriptor == 1 else os.O_RDWR  # Results must not vanish.
            os.set_inheritable(os.open(os.devnull, mode), True)
    if sys.stderr is None:
        sys.stderr = open(2, "w", errors="backslashreplace", closefd=False)  # noqa: SIM115
    reserved = os.dup(1)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = _Messages(sys.stderr)
    return open(reserved, "wb")


def reserve_input() -> BinaryIO:
    """Take standard input for ourselves, so that a plugin's `input()` cannot eat a command."""
    reserved = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return open(reserved, "rb")


@contextmanager
def writing(name: str) -> Iterator[None]:
    """A write that fails in here is a `FileError`, unless its reader has merely gone."""
    try:
        yield
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        closed = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if closed or isinstance(error, BrokenPipeError):
            raise BrokenPipeError from None
        raise FileError(f"cannot write {name}: {error.strerror or error}") from None


class _Messages:
    """Standard error, which drops what it cannot write: a lost message must not end a job."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()
