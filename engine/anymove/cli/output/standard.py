"""A command's results on standard output."""

import sys
from contextlib import suppress
from typing import BinaryIO

from anymove.board.errors import shorten
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.host.streams import writing


def printable(*lines: str) -> str:
    """Lines with any control characters escaped, since a terminal would obey them."""
    return "\n".join(shorten(line, MAX_RECORD_BYTES) for line in lines)


class Output:
    """Text for a person or a pipe, flushed at each write. A failed write is a `FileError`.

    A closed pipe ends the command, unless its exit status is a verdict that is still to come.
    """

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.has_verdict = False
        self.has_reader = True
        self.encoding = getattr(sys.__stdout__, "encoding", None) or "utf-8"
        self.has_glyphs = bool("♟".encode(self.encoding, "ignore"))

    def close(self) -> None:
        with suppress(OSError):  # Already reported, and it would be again when Python exits.
            self.stream.close()

    def line(self, text: str = "") -> None:
        self.write(text + "\n")

    def write(self, text: str) -> None:
        try:
            with writing("standard output"):
                self.stream.write(text.encode(self.encoding, "backslashreplace"))
                self.stream.flush()
        except BrokenPipeError:
            self.has_reader = False
            if not self.has_verdict:
                raise
