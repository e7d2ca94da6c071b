"""Writing a file so that a failure never leaves half of it in place of a good one."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from anymove.board.errors import AnymoveError, FileError
from anymove.cli.output import Output, fail_to_write

_STANDARD_OUTPUT = (None, "-", "/dev/stdout", "/dev/fd/1")

Write = Callable[[str], None]


@contextmanager
def destination(name: str | None, inputs: Iterable[object], output: Output) -> Iterator[Write]:
    """Where `-o` says that the results go. `inputs` are paths that the command reads."""
    if name is None or name in _STANDARD_OUTPUT:
        yield output.write
        return
    if any(_is_same_file(name, path) for path in inputs):
        raise FileError(f"{name} is an input of this command; choose another file for -o")
    draft = Draft(name, salvage=True)
    try:
        with draft:
            yield lambda text: draft.write(text.encode("utf-8", "backslashreplace"))
    except AnymoveError as error:
        if draft.salvaged:
            raise type(error)(f"{error}; the results so far are in {draft.salvaged}") from None
        raise


def _is_same_file(name: str, path: object) -> bool:
    try:
        if not isinstance(path, str | os.PathLike):
            return False
        status = os.fstat(0) if os.fspath(path) == "-" else os.stat(path)
        return os.path.isfile(name) and os.path.samestat(os.stat(name), status)
    except (OSError, ValueError):
        return False


class Draft:
    """A context in which a file is written.

    Earlier content stays until the draft is complete. A new file grows under its own name, so
    that it can be followed. If the work fails, the draft is removed, or with `salvage` its whole
    writes are kept under a name that ends in ".partial", which `salvaged` then holds.
    """

    def __init__(self, name: str, *, salvage: bool = False) -> None:
        self.salvaged: str | None = None
        self._name = name
        self._target = os.path.realpath(name)
        self._salvage = salvage
        self._whole = 0
        self._is_device = os.path.exists(name) and not os.path.isfile(name)
        if os.path.isdir(name) or name.endswith(("/", os.sep)):
            raise FileError(f"{name} is a folder, not a file")
        self._existed = os.path.exists(name)
        try:
            self._path, self._stream = self._open()
        except OSError as error:
            fail_to_write(name, error)

    def _open(self) -> tuple[str, BinaryIO]:
        target = self._target
        if self._is_device:
            return self._name, open(self._name, "wb", buffering=0)
        if self._salvage and not (self._existed and os.path.getsize(target)):
            return target, open(target, "wb", buffering=0)
        if self._existed:
            open(target, "ab").close()  # A read-only file is not to be replaced.
        descriptor, path = self._sibling(".tmp")
        if self._existed:
            shutil.copymode(target, path)
        return path, open(descriptor, "wb", buffering=0)

    def _sibling(self, suffix: str) -> tuple[int, str]:
        folder, base = os.path.split(self._target)
        return tempfile.mkstemp(suffix, f"{base[:100]}.", folder)

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._stream.write(rest) :]
        except OSError as error:
            fail_to_write(self._name, error)
        self._whole += len(data)

    def __enter__(self) -> Draft:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        # What was written before Ctrl-C is a good, shorter file.
        if error is None or (
            isinstance(error, KeyboardInterrupt) and self._salvage and self._whole
        ):
            try:
                self._complete()
            except OSError as failure:
                self._abandon()
                fail_to_write(self._name, failure)
        else:
            self._abandon()

    def _complete(self) -> None:
        with self._stream:
            if not self._is_device:
                self._stream.truncate(self._whole)
                os.fsync(self._stream.fileno())
        if not self._is_device and self._path != self._target:
            os.replace(self._path, self._target)

    def _abandon(self) -> None:
        with suppress(OSError):
            self._stream.close()
        if self._is_device:
            return
        with suppress(OSError):
            if self._salvage and self._whole:
                os.truncate(self._path, self._whole)
                descriptor, partial = self._sibling(".partial")
                os.close(descriptor)
                os.replace(self._path, partial)
                self.salvaged = partial
        if not self.salvaged and not (self._existed and self._path == self._target):
            with suppress(OSError):
                os.remove(self._path)
