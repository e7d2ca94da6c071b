"""A script written for perftree: run as `COMMAND DEPTH FEN [MOVES]`, it prints a divide table."""

import time
from contextlib import closing

from anymove.board.errors import OptionError
from anymove.rules.rules import Rules
from anymove.testing.case import Case
from anymove.testing.subjects.failures import (
    CrashError,
    HangError,
    SubjectError,
    UnreadableError,
    heed_refusal,
)
from anymove.testing.subjects.perft_command import TRIAL_DEPTH
from anymove.testing.subjects.perft_table import MOST_LINES, Counts, Table, learn_layout, leeway
from anymove.testing.subjects.process import Process, join_command, split_command
from anymove.testing.subjects.spelling import spelling_of

_WANTED = 'A script prints rows such as "e2e4 20", a blank line and the total.'


class Script:
    """`known` is the counts of `start` at `TRIAL_DEPTH`."""

    method = ""
    takes_moves = True

    def __init__(
        self, command: str, timeout: float, rules: Rules, start: Case, known: Counts
    ) -> None:
        self.name = command
        self.plays_chess960 = rules.chess960
        self._spelling = spelling_of(rules)
        self.notes: list[str] = []
        self._words = split_command(command)
        self.timeout = timeout
        question = self.question(start, TRIAL_DEPTH)
        try:
            lines = self._run(start, TRIAL_DEPTH, known)
        except SubjectError as error:
            raise OptionError(f"the script failed when run as {question}: it {error}") from None
        if not (layout := learn_layout(lines, known, TRIAL_DEPTH)):
            raise UnreadableError(question, lines, _WANTED)
        self.layout = layout

    def question(self, case: Case, depth: int) -> str:
        return f"{self.name} {join_command(_arguments(case, depth))}"

    def count(self, case: Case, depth: int, expected: Counts) -> Table:
        return self.layout.read(self._run(case, depth, expected))

    def _run(self, case: Case, depth: int, expected: Counts) -> list[str]:
        lines: list[str] = []
        arguments = map(self._spelling.write, _arguments(case, depth))
        with closing(Process([*self._words, *arguments])) as process:
            process.end_input()
            deadline = time.monotonic() + self.timeout + leeway(expected)
            try:
                while (line := process.read(deadline)) is not None and len(lines) < MOST_LINES:
                    lines.append(line)
            except CrashError:
                heed_refusal(lines)
                if process.status:
                    raise
                return [*map(self._spelling.read, lines)]
        raise HangError(self.timeout)


def _arguments(case: Case, depth: int) -> list[str]:
    return [str(depth), case.fen(), *([" ".join(case.moves)] if case.moves else [])]
