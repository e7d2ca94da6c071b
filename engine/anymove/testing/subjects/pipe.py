"""A program that reads a position on each line, and answers each with one line."""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from anymove.board.errors import quote
from anymove.board.outcome import DRAW, LOSS_FOR
from anymove.testing.subjects.failures import (
    CrashError,
    DeclinedError,
    HangError,
    SubjectError,
    UnreadableError,
)
from anymove.testing.subjects.process import Process
from anymove.testing.subjects.spelling import MOVE, PLAIN, Spelling, uci_of

_MOMENT = 0.01
GOES_ON = "*"
# What an answer may hold beside its moves, in the order of `MoveList`.
_STATUS: dict[str, tuple[object, ...]] = {
    "check": (True, False),
    "over": (True, False),
    "result": (*LOSS_FOR, DRAW, GOES_ON),
    "history": (True, False),
}
_WANTED = (
    'An answer is moves such as "e2e4 e7e8q", or a mapping from each to the FEN after it. Either '
    'may be the "moves" of a mapping that also has "check", "over" or "history", true or false, or '
    'a "result" of "1-0", "0-1", "1/2-1/2" or "*". A pipe gives it on one line, as text or JSON, '
    "and anything else on standard error."
)


class MoveList(NamedTuple):
    """`fens` is empty, or has an entry for each of `moves`. The subject need not give a status."""

    moves: list[str]
    fens: list[str]
    is_check: bool | None = None
    is_over: bool | None = None
    result: str | None = None
    wants_history: bool | None = None


def read_answer(fen: str, line: str, spelling: Spelling = PLAIN) -> MoveList:
    """Raises `SubjectError` or `UnreadableError`."""
    answer: object = line.split()
    if line.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            answer = json.loads(line)
    if isinstance(answer, dict) and "error" in answer:
        how, *lines = str(answer["error"]).split("\n")
        raise CrashError(how, lines)
    if isinstance(answer, dict) and "declined" in answer:
        raise DeclinedError(answer["declined"])
    status = dict.fromkeys(_STATUS)
    if isinstance(answer, dict) and "moves" in answer:
        for key in answer.keys() - {"moves", *_STATUS}:
            raise UnreadableError(fen, [line], f"The key {quote(key)} is unknown. {_WANTED}")
        status |= answer
        if "result" in answer and answer["result"] is None:
            status["result"] = GOES_ON
        answer = status.pop("moves")
        answer = answer.split() if isinstance(answer, str) else answer
    is_sound = all(value in (None, *_STATUS[key]) for key, value in status.items())
    if not (is_sound and isinstance(answer, list | dict)):
        raise UnreadableError(fen, [line], _WANTED)
    texts = (spelling.read(str(item).strip()) for item in answer)
    matches = [match for text in texts if (match := MOVE.fullmatch(text))]
    if len(matches) < len(answer):
        raise UnreadableError(fen, [line], _WANTED)
    fens = map(spelling.read, map(str, answer.values())) if isinstance(answer, dict) else ()
    return MoveList([*map(uci_of, matches)], [*fens], *status.values())


class Pipe:
    def __init__(self, name: str, words: Sequence[str], timeout: float) -> None:
        self.name = name
        self._words, self.timeout = words, timeout
        self._process: Process | None = None
        self._last = "", ""

    def answer(self, question: str) -> str:
        """After a `SubjectError`, the next question goes to a new process."""
        is_new = self._process is None
        process = self._process = self._process or Process(self._words)
        try:
            if not is_new:
                self._refuse_second_line(process)
            process.send(question)
            if (line := process.read(time.monotonic() + self.timeout)) is None:
                raise HangError(self.timeout)
        except SubjectError:
            has_finished = process.status == 0 and not is_new
            self.close()
            if has_finished:  # It answers only one question in a run.
                return self.answer(question)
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
