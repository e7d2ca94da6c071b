"""Writing a file so that an unfinished run never replaces a good one."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import FileIO
from typing import Any

from anymove.board.errors import AnymoveError, FileError
from anymove.cli.output.standard import Output
from anymove.host.streams import writing
from anymove.notation.lines import is_pipe

_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")

Write = Callable[[str], None]


class RolledBackError(FileError):
    """A write that failed and was taken back, so that the file ends with the one before."""


@contextmanager
def destination(name: str | None, inputs: Iterable[object], output: Output) -> Iterator[Write]:
    """Where `-o` says that the results go. `inputs` are paths that the command reads."""
    if name is None or name in _STANDARD_OUTPUT:
        yield output.write
        return
    paths = [os.fspath(path) for path in inputs if isinstance(path, str | os.PathLike)]
    if os.path.isfile(name) and any(_is_same(name, 0 if p == "-" else p) for p in paths):
        raise FileError(f"{name} is an input of this command; choose another file for -o")
    if os.path.isdir(name) or name.endswith(("/", os.sep)):
        raise FileError(f"{name} is a folder, not a file")
    if is_pipe(name) or _is_same(name, 2):
        with writing(name):
            stream = FileIO(os.dup(2) if _is_same(name, 2) else name, "a")
        with stream:
            yield partial(_write, name, stream)
    else:
        with replacing(name) as write:
            yield write


@contextmanager
def replacing(name: str) -> Iterator[Write]:
    """Write beside a file, and replace it at the end. What an unfinished run wrote is kept.

    A file with nothing to lose grows under its own name, so that it can be followed.
    """
    with writing(name):
        target = os.path.realpath(name)
        folder, base = os.path.split(target)
        beside = os.path.join(folder, f"{base[:50]}.{os.urandom(4).hex()}.partial")
        existed = os.path.exists(target)
        with open(target, "ab") as old:  # Fails for a read-only file, which must stay.
            path = beside if old.tell() else target
        stream = FileIO(path, "w")
    try:
        with stream:
            with suppress(OSError):
                shutil.copymode(target, path)
            yield partial(_write, name, stream)
            with writing(name):
                os.fsync(stream.fileno())
        with writing(name):
            os.replace(path, target)
    except BaseException as error:
        with suppress(OSError):
            if not os.path.getsize(path):
                if path == beside or not existed:
                    os.remove(path)
            elif path == beside or not isinstance(error, KeyboardInterrupt):
                os.replace(path, beside)
                kept = f"the results so far are in {beside}"
                if isinstance(error, AnymoveError):
                    raise type(error)(f"{error}; {kept}") from None
                print(f"anymove: {name} is as it was; {kept}", file=sys.stderr)
        raise


def _write(name: str, stream: FileIO, text: str) -> None:
    """All of the text or, if the disk fills, none of it."""
    data, done = memoryview(text.encode("utf-8", "backslashreplace")), 0
    try:
        with writing(name):
            while done < len(data):
                done += stream.write(data[done:])
    except FileError as error:
        with suppress(OSError):  # A pipe takes nothing back.
            if done:
                stream.truncate(stream.tell() - done)
            raise RolledBackError(error) from None
        raise


def _is_same(name: str, path_or_descriptor: Any) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samefile(name, path_or_descriptor)
    return False
