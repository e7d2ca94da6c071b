"""The ways in which a subject can fail to answer."""

import re
from collections.abc import Iterable, Sequence

from anymove.board.errors import OptionError, shorten
from anymove.conditions.words import counted
from anymove.testing.case import Case, Finding, Kind
from anymove.testing.causes import Broken, Cause

FLUSH_HINT = ". Does it flush its output after each line?"

_QUOTED_LINES = 6
_QUOTED_WIDTH = 160
_MESSAGE = re.compile(r"panicked at|^panic:|Exception\b|Error\b")
_REFUSAL = re.compile(r"(?:info string )?declined\b:? *(.*)")


class SubjectError(Exception):
    """A crash or a hang, which is a difference. One bug gives the same `how` each time."""

    kind: Kind

    def __init__(self, how: str, last_lines: Sequence[str] = ()) -> None:
        self.how, self.last_lines = how, last_lines
        quoted = quote_lines(last_lines)
        super().__init__(f"{how}; its last words were:\n{quoted}" if quoted else how)

    def finding(self, case: Case, depth: int | None = None, explanation: str = "") -> Finding:
        detail = f"at depth {depth} it {self}" if depth else f"it {self}"
        topic = self.how if self.kind == "crash" else self.kind
        explanation = explanation or "The position is valid, so there must be an answer."
        cause = Cause(Broken.OTHER, explanation, topic=topic)
        return Finding(case, self.kind, detail=detail, cause=cause, depth=depth)


class CrashError(SubjectError):
    kind = "crash"


class HangError(SubjectError):
    kind = "hang"

    def __init__(self, seconds: float) -> None:
        super().__init__(f"gave no complete answer within {counted(seconds, 'second')}")


class DeclinedError(SubjectError):
    kind = "declined"

    def __init__(self, reason: object) -> None:
        super().__init__(f"declined ({shorten(str(reason), _QUOTED_WIDTH)})")


def heed_refusal(lines: Iterable[str]) -> None:
    """Raises `DeclinedError` if an engine or a script says that it will not take a position."""
    for match in filter(None, map(_REFUSAL.match, lines)):
        raise DeclinedError(match[1])


class NoGreetingError(OptionError):
    """An engine has not answered the first command, and so may speak another protocol."""


class UnreadableError(OptionError):
    """Output that was not understood, which says nothing about the subject's chess."""

    def __init__(self, question: str, lines: Iterable[str], wanted: str) -> None:
        quoted = quote_lines(lines)
        answer = f"It was:\n{quoted}\n" if quoted else "It was empty. "
        super().__init__(f"cannot read the answer to {question}. {answer}{wanted}")


def quote_lines(lines: Iterable[str]) -> str:
    """The last few that are not blank, after any message that a backtrace has pushed out."""
    kept = [line for line in lines if line.strip()]
    earlier, last = kept[:-_QUOTED_LINES], kept[-_QUOTED_LINES:]
    if starts := [index for index, line in enumerate(earlier) if _MESSAGE.search(line)]:
        last = [*earlier[starts[-1] :][:2], "...", *last]
    return "\n".join(f"  | {shorten(line.expandtabs(), _QUOTED_WIDTH)}" for line in last)
