"""A perft suite that grows by the positions in which a check has found something."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, suppress

from anymove.board.errors import FileError, NotationError, PositionError
from anymove.books.entry import Entry, record_of
from anymove.books.file_kinds import read_any
from anymove.books.suite import read_entries
from anymove.books.table import parse_header
from anymove.notation.fen import parse_fen
from anymove.notation.lines import Line, read_lines
from anymove.notation.named_rules import names_of, write_operations
from anymove.play.turns import builds_walls
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, case_as_written
from anymove.testing.comparisons.perft import PerftComparison
from anymove.testing.connection import connect
from anymove.testing.options import Options
from anymove.testing.report import Difference
from anymove.testing.subjects.failures import SubjectError

# Counts go two plies beyond the fault, where a small position makes that cheap.
_FEW_NODES, _MOST_NODES = 1000, 1_000_000
# Listing the moves of a position with their walls takes about so many times as long.
_COST_OF_WALLS = 20


class SavedSuite:
    """`lines` are those of the file, if there is one, and then those that were added.

    Raises `FileError` at once for a file that no line can be added to.
    """

    def __init__(self, rules: Rules, path: str) -> None:
        self._rules = rules
        is_there = os.path.exists(path)
        if not (os.path.isfile(path) if is_there else os.path.isdir(os.path.dirname(path) or ".")):
            raise FileError(f"cannot save to {path}: give a file in a folder that exists")
        old = list(read_lines(path)) if is_there and os.path.getsize(path) else []
        self.lines = [line.text for line in old]
        self._depths: dict[str, int] = {}
        try:
            for entry in read_entries(_below_title(old)):
                if isinstance(entry, NotationError):
                    raise entry
                record = record_of(rules, entry, lambda line, message: None)
                fen = case_as_written(record.position, record.setup).fen()
                self._depths[fen] = max([self._depths.get(fen, 0), *record.counts])
        except (NotationError, PositionError) as error:
            raise FileError(
                f"cannot save to a file that is no list of positions: {error}"
            ) from None

    def add(self, differences: Iterable[Difference], options: Options | None = None) -> list[str]:
        """A sentence on each difference that no perft can show, and which is so left out.
        An engine that `options` names is asked for the counts, to see that it fails them."""
        remarks = []
        for number, found in enumerate(differences, 1):
            fen = self._rules.position(found.fen).fen() if found.dialect == "usi" else found.fen
            case = Case(parse_fen(fen, self._rules.board)._replace(chess960=found.chess960))
            line = case.positions(self._rules)
            needed = len(found.moves) + (found.depth or 1)
            counts = _counts(line[0], needed) if line and found.kind != "game" else []
            if len(counts) < needed or (options and _passes(options, case, line[0], counts)):
                remarks.append(f"difference {number} is not saved, since no short perft shows it")
            elif len(counts) > self._depths.get(fen, 0):
                self._depths[fen] = len(counts)
                cells = (f"D{depth} {nodes}" for depth, nodes in enumerate(counts, 1))
                names = write_operations(names_of(self._rules), found.chess960)
                self.lines.append(" ;".join([found.fen, *cells, *names]))
        return remarks


def _passes(options: Options, case: Case, position: Position, counts: list[int]) -> bool:
    """An engine may err in a way that leaves each count right, as in reading a move."""
    if options.engine is None:
        return False
    with ExitStack() as cleanup, suppress(SubjectError):
        engine = connect(position.rules, options, cleanup)
        return isinstance(engine, PerftComparison) and all(
            engine.nodes(case, position, depth, count) in (count, None)
            for depth, count in enumerate(counts, 1)
        )
    return False


def _below_title(lines: list[Line]) -> list[Line]:
    """A table's header is no title, since a line that is added would not be one of its rows."""
    first = next(read_any(iter(lines), lambda line, message: None), None)
    title = lines[: first.line.number - 1] if isinstance(first, Entry) else []
    return lines if any(map(parse_header, title)) else lines[len(title) :]


def _counts(position: Position, needed: int) -> list[int]:
    counts = [position.perft(1)]
    cost = _COST_OF_WALLS if builds_walls(position.rules) else 1
    for depth in range(2, needed + 3):
        if counts[-1] * cost > (_MOST_NODES if depth <= needed else _FEW_NODES):
            break
        counts.append(position.perft(depth))
    return counts
