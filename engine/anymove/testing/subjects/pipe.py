"""A program that reads a FEN on each line, and answers each with one line."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress

from anymove.testing.subjects.failures import HangError, SubjectError, UnreadableError
from anymove.testing.subjects.move_list import MoveList, read_move_list
from anymove.testing.subjects.process import Process

_MOMENT = 0.01
_WANTED = (
    'A pipe answers with one line: moves such as "e2e4 e7e8q", or a JSON object from each move to '
    "the FEN after it. Anything else belongs on standard error."
)


class Pipe:
    def __init__(self, name: str, words: Sequence[str], timeout: float) -> None:
        self.name = name
        self._words, self._timeout = words, timeout
        self._process: Process | None = None
        self._last = "", ""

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
        is_new = self._process is None
        process = self._process = self._process or Process(self._words)
        try:
            if not is_new:
                self._refuse_second_line(process)
            process.send(question)
            if (line := process.read(time.monotonic() + self._timeout)) is None:
                raise HangError(self._timeout)
        except SubjectError:
            has_finished = process.status == 0 and not is_new
            self.close()
            if has_finished:  # It answers only one question in a run.
                return self.exchange(question)
            raise
        self._last = question, line
        return line

    def _refuse_second_line(self, process: Process) -> None:
        """It would be taken for the next answer, and a blank one for having no move."""
        if process.has_output() and (line := process.read(time.monotonic() + _MOMENT)) is not None:
            question, answer = self._last
            lines = [each or "(a blank line)" for each in (answer, line)]
            raise UnreadableError(question, lines, _WANTED)

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None
