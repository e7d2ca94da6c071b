"""Where `-o` sends a batch."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from anymove.board.errors import AnymoveError, FileError
from anymove.cli.draft import Draft
from anymove.cli.output import Output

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
