"""Asking a UCI engine for its divide table, however it spells one."""

import re
import time
from collections.abc import Collection

from anymove.board.errors import OptionError, quote
from anymove.host.selection import DEFAULT_VARIANT
from anymove.notation.fen import write_fen
from anymove.testing.case import Case
from anymove.testing.process import CrashError, Process

DEFAULT_COMMAND = "go perft {depth}"
DEFAULT_TIMEOUT = 10

_ROW = re.compile(
    r"(?:info string\s+)?(?:[0-9]+[.:)]?\s+)?(?:move:?\s+)?([a-h][1-8][a-h][1-8])=?([a-z]?)"
    r"(?:\s*[-:=,]>?\s*|\s+)(?:nodes:?\s+)?([0-9][0-9,]{0,30})(?!\w)",
    re.IGNORECASE | re.ASCII,
)
_TOTAL = re.compile(r"(?i)(?:nodes searched|total|total nodes|nodes)[ :=]+([0-9][0-9,]{0,30})")
_MOST_ROWS = 10_000
# An engine may answer `isready` before it has finished counting. These are the silences that are
# taken for the end of a table where no total marks it.
_FIRST_SILENCE, _SILENCE, _BRIEF_SILENCE = 3.0, 0.25, 0.001

Table = list[tuple[str, int]]


class HangError(Exception):
    """The engine has not answered in time."""


class DivideClient:
    def __init__(self, command: str, variant: str, perft_command: str, timeout: float) -> None:
        if "{depth}" not in perft_command:
            raise OptionError(f'the perft command must hold {{depth}}, as in "{DEFAULT_COMMAND}"')
        self.name = command
        self.plays_chess960 = False
        self._command, self._variant = command, variant
        self._perft_command, self._timeout = perft_command, timeout
        # How the line after the table starts, and whether rows may come after `readyok`.
        self._total: str | None = None
        self._is_late = False
        self._process: Process | None = None
        self._chess960 = False

    def start(self, first: Case) -> None:
        """Greet the engine, and learn from `first` how its tables end."""
        doing = "answer uci"
        try:
            process = self._launch()
            doing = f"answer {quote(self._perft(2))} in the position {write_fen(first.setup)}"
            self._ask(process, first, 2)
            self._learn(process)
        except (CrashError, HangError) as error:
            raise OptionError(
                f"the engine {quote(self._command)} did not {doing}: it {error}"
            ) from None

    def divide(self, case: Case, depth: int, expected: Collection[str]) -> tuple[Table, int | None]:
        """The rows, and the total if the engine gives one.

        Raises `CrashError` or `HangError`; the next call then starts a new process.
        """
        try:
            process = self._process or self._launch()
            self._ask(process, case, depth)
            return self._read_table(process, set(expected))
        except (CrashError, HangError):
            self.close()
            raise

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _launch(self) -> Process:
        process = self._process = Process(self._command)
        self._chess960 = False
        process.send("uci")
        variants = [DEFAULT_VARIANT]
        deadline = time.monotonic() + self._timeout
        while (words := self._line(process, deadline).split()) != ["uciok"]:
            head = " ".join(words[:3]).lower()
            if head.startswith("id name"):
                self.name = " ".join(words[2:]) or self.name
            elif head == "option name uci_chess960":
                self.plays_chess960 = True
            elif head == "option name uci_variant":
                variants += words
        if self._variant not in variants:
            raise OptionError(f"{self.name} does not offer {self._variant} in its UCI_Variant")
        if self._variant != DEFAULT_VARIANT:
            process.send(f"setoption name UCI_Variant value {self._variant}")
        process.send("isready")
        while self._line(process, deadline) != "readyok":
            pass
        return process

    def _perft(self, depth: int) -> str:
        return self._perft_command.replace("{depth}", str(depth))

    def _ask(self, process: Process, case: Case, depth: int) -> None:
        lines = []
        if case.setup.chess960 != self._chess960:
            self._chess960 = case.setup.chess960
            lines.append(f"setoption name UCI_Chess960 value {str(self._chess960).lower()}")
        process.send(*lines, position_command(case), self._perft(depth), "isready")

    def _line(self, process: Process, deadline: float) -> str:
        if (line := process.read(deadline)) is None:
            raise HangError(f"gave no complete answer within {self._timeout:g} seconds")
        return line

    def _learn(self, process: Process) -> None:
        deadline = time.monotonic() + self._timeout
        rows, ready = 0, False
        while not (ready and self._total is not None):
            silence = _SILENCE if rows else _FIRST_SILENCE
            line = process.read(min(deadline, time.monotonic() + silence) if ready else deadline)
            if line is None or line.startswith("bestmove"):
                break
            if _ROW.match(line):
                rows, self._total, self._is_late = rows + 1, None, ready
            elif line == "readyok":
                ready = True
            elif rows and self._total is None and (digit := re.search("[0-9]", line)):
                self._total = line[: digit.start()]
        if not rows:
            raise HangError(
                'printed no line such as "e2e4: 20"; if it has another command for that, name it '
                'with --perft-command "perft {depth}"'
            )
        if not ready:
            raise HangError("did not answer isready afterwards")

    def _read_table(self, process: Process, awaited: set[str]) -> tuple[Table, int | None]:
        deadline = time.monotonic() + self._timeout
        table: Table = []
        total = None
        ready = closed = False
        while not (ready and (closed or (self._total is None and not self._is_late))):
            if ready and (self._total is None or not (awaited or table)):
                silence = _SILENCE if awaited or self._total is not None else _BRIEF_SILENCE
                if (line := process.read(min(deadline, time.monotonic() + silence))) is None:
                    break
            else:
                line = self._line(process, deadline)
            if row := _ROW.match(line):
                move = (row[1] + row[2]).lower()
                awaited.discard(move)
                table.append((move, int(row[3].replace(",", ""))))
                if len(table) > _MOST_ROWS:
                    raise HangError("never stops listing moves")
            elif line == "readyok":
                ready = True
            elif self._total is not None and line.startswith(self._total):
                closed = closed or line[len(self._total) :][:1].isdigit()
                if stated := _TOTAL.fullmatch(line):
                    total = int(stated[1].replace(",", ""))
        return table, total


def position_command(case: Case) -> str:
    moves = f" moves {' '.join(case.moves)}" if case.moves else ""
    return f"position fen {write_fen(case.setup)}{moves}"
