"""Asking a UCI engine for perft counts, with the command that it was found to know."""

import math
import time
from contextlib import suppress

from anymove.board.errors import quote
from anymove.testing.case import Case
from anymove.testing.subjects.failures import CrashError
from anymove.testing.subjects.perft_table import MOST_LINES, Counts, Layout, Table, leeway
from anymove.testing.subjects.uci_client import UciClient

# An engine may answer `isready` before it has finished counting. Where no total marks the end of
# its answer, these silences do: one while a move is still awaited, and one after the last.
_SILENCE, _BRIEF_SILENCE = 0.5, 0.001
# After so many tries that changed nothing, the engine is taken not to need them.
_MOST_WAITS, _MOST_NEW_GAMES = 2, 6
_USUAL = "deeper, with moves"


class Engine:
    """`sample` is a line of its output. `is_late` says that some came after `readyok`."""

    def __init__(
        self, client: UciClient, command: str, layout: Layout, sample: str, is_late: bool
    ) -> None:
        self.name, self.plays_chess960 = client.name, client.plays_chess960
        self.client, self.layout = client, layout
        self.takes_moves = "{fen}" not in command
        self.notes: list[str] = []
        shown = quote(command.replace("{depth}", "N").replace("{fen}", "FEN"))
        shape = "rows such as" if layout.column else "only a total, as in"
        self.method = f"It answers {shown} with {shape} {quote(' '.join(sample.split()))}."
        self._command, self._is_late = command, is_late
        self._needs_new_game = False
        self._waits = self._new_games = 0
        self._kinds_with_total = set() if self.layout.total is None else {_USUAL}

    def question(self, case: Case, depth: int) -> str:
        return f"{quote(fill_in(self._command, case, depth))} in the position {case}"

    def count(self, case: Case, depth: int, expected: Counts) -> Table:
        """UCI lets an engine rely on `ucinewgame`, but that is slow. So it is sent before every
        position only once it has changed a wrong answer."""
        client, nodes = self.client, sum(expected.values())
        client.start()
        if self._needs_new_game:
            client.new_game()
        if client.is_fresh or case.is_game or self._new_games >= _MOST_NEW_GAMES:
            return self._ask(case, depth, expected)
        first = None
        with suppress(CrashError):
            if (first := self._ask(case, depth, expected)).nodes() == nodes:
                return first
            client.new_game()
        self._new_games += 1
        table = self._ask(case, depth, expected)
        if first is None or first.nodes() != table.nodes():
            self._needs_new_game = True
            self.notes.append(
                f"{self.name} failed once after other positions, and not in a new game. From then "
                "on it was sent ucinewgame before each."
            )
        return table

    def _ask(self, case: Case, depth: int, expected: Counts) -> Table:
        self.client.set_up(case)
        return self.recount(case, depth, expected)

    def recount(self, case: Case, depth: int, expected: Counts) -> Table:
        """The perft command alone, in whatever position the engine now has."""
        client, layout, table = self.client, self.layout, Table()
        client.send(fill_in(self._command, case, depth), "isready")
        timeout = client.timeout + leeway(expected)
        deadline = time.monotonic() + timeout
        is_ready = False
        while not (is_ready and layout.is_finished(table, depth)):
            silence = self._silence(table, depth, expected) if is_ready else timeout
            left = min(silence, deadline - time.monotonic())
            line = client.read_late(left) if is_ready else client.read(deadline)
            if line is None and is_ready and (table.lines or silence < timeout):
                self._waits += silence >= _SILENCE
                break
            if line is None or len(table.lines) > MOST_LINES:
                raise client.give_up()
            if line.endswith("readyok"):
                is_ready = True
            else:
                rows = len(table.rows)
                layout.add(table, line)
                self._is_late |= is_ready and (len(table.rows) > rows or bool(table.totals))
        if table.totals:
            self._kinds_with_total.add(_kind(depth, expected))
        return table

    def _silence(self, table: Table, depth: int, expected: Counts) -> float:
        """How long to wait for a further line, once the engine has said `readyok`."""
        if _kind(depth, expected) in self._kinds_with_total:
            return math.inf
        awaits_more = self.layout.total is not None or expected.keys() - dict(table.rows).keys()
        if awaits_more and (self._is_late or self._waits < _MOST_WAITS):
            return _SILENCE + leeway(expected)
        return _BRIEF_SILENCE if self._is_late else 0


def fill_in(command: str, case: Case, depth: int) -> str:
    return command.replace("{depth}", str(depth)).replace("{fen}", case.fen())


def _kind(depth: int, expected: Counts) -> str:
    """Some engines print no total at depth 1, or when there is no move."""
    if not expected:
        return "no move"
    return "depth 1" if depth == 1 else _USUAL
