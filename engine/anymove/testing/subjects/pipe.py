"""A program that reads a FEN on each line, and answers each with one line."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress

from anymove.testing.subjects.failures import HangError, SubjectError, UnreadableError
from anymove.testing.subjects.move_list import MoveList, read_move_list
from anymove.testing.subjects.process import Process

_WANTED = (
    'A pipe answers with one line: moves such as "e2e4 e7e8q", or a JSON object from each move to '
    "the FEN after it. Anything else belongs on standard error."
)


class Pipe:
    def __init__(self, name: str, words: Sequence[str], timeout: float) -> None:
        self.name = name
        self._words, self._timeout = words, timeout
        self._process: Process | None = None

    def ask(self, fen: str) -> MoveList:
        answer: object = (line := self.exchange(fen))
        if line.startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                answer = json.loads(line)
        if (moves := read_move_list(answer)) is None:
            raise UnreadableError(fen, [line], _WANTED)
        return moves

    def exchange(self, question: str) -> str:
        """After a `SubjectError`, the next question goes to a new process."""
        process = self._process = self._process or Process(self._words)
        try:
            process.send(question)
            if (line := process.read(time.monotonic() + self._timeout)) is None:
                raise HangError(self._timeout)
        except SubjectError:
            self.close()
            raise
        return line

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None
