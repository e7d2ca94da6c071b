"""Reading the output of a perft, whose layout is learnt from an answer with known counts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from anymove.play.perft import reference_counts
from anymove.rules.position import Position
from anymove.testing.subjects.spelling import MOVE, uci_of

Counts = Mapping[str, int]

MOST_LINES = 30_000

_SLOWEST_NODES_PER_SECOND = 2000
_NUMBER = re.compile(r"(?<![A-Za-z0-9.])[0-9]{1,30}(?:[,_'][0-9]{3}(?![0-9]))*(?:\.[0-9]+)?")
_WORD = re.compile(r"[^\W\d_]+|/")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_SPEED_OR_TIME = re.compile(r"(?:^| )(?:nps|sec|second|seconds|s|ms|time|elapsed|depth|speed)$")
_SAYS_TOTAL = re.compile(r"node|total|leaf|leaves|perft|count|position|^$")


@dataclass
class Table:
    """One answer. `rows` is each move with its count, and `others` the lines that are neither."""

    rows: list[tuple[str, int]] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    @property
    def total(self) -> int | None:
        return self.totals[-1] if self.totals else None

    def row_sum(self) -> int:
        return sum(count for _, count in self.rows)

    def nodes(self) -> int:
        return self.totals[-1] if self.totals else self.row_sum()


class Column(NamedTuple):
    """Which number of a row is its count: 0 is the first after the move, -1 the last before it.

    `label` is the words before the move, if other lines hold moves too.
    """

    place: int
    label: str | None = None


class Layout(NamedTuple):
    """`total` is the words that introduce the total. With `each_depth`, it comes once for each.

    `remarks` are the words of the other lines that are known to come with an answer.
    """

    column: Column | None
    total: str | None
    each_depth: bool = False
    remarks: frozenset[str] = frozenset()

    def read(self, lines: Iterable[str]) -> Table:
        table = Table()
        for line in lines:
            self.add(table, line)
        return table

    def add(self, table: Table, line: str) -> None:
        if not line:
            return
        table.lines.append(line)
        line = _COLOUR.sub("", line)
        if self.column and (row := _row(line)):
            label, move, numbers = row
            if self.column.place in numbers and self.column.label in (None, label):
                table.rows.append((move, numbers[self.column.place]))
                return
        totals = [number for label, number in _labelled_numbers(line) if label == self.total]
        table.totals += totals[:1]
        if not totals:
            table.others.append(line)

    def is_finished(self, table: Table, depth: int) -> bool:
        return len(table.totals) >= (depth if self.each_depth else 1)

    def leaves_doubt(self, table: Table) -> bool:
        """Whether a move that has no row may be on a line that was not understood."""
        strange = any(words_of(line) not in self.remarks for line in table.others)
        if table.total is None:
            return strange
        return table.total != table.row_sum() and (strange or not table.rows)


def counts_of(position: Position, depth: int) -> dict[str, int]:
    if depth == 1:
        return dict.fromkeys(map(str, position.legal_moves()), 1)
    return {str(move): count for move, count in reference_counts(position, depth).items()}


def leeway(counts: Counts) -> float:
    """How long a slow subject may count, on top of its timeout."""
    return sum(counts.values()) / _SLOWEST_NODES_PER_SECOND


def learn_layout(lines: list[str], known: Counts, depth: int) -> Layout | None:
    """A faulty engine's counts are still near the `known` ones, which no other numbers are."""
    lines = [_COLOUR.sub("", line) for line in lines if line]
    column = _learn_column(lines, known)
    table = Layout(column, None).read(lines)
    total = _learn_total(table.others, table.row_sum() if column else sum(known.values()))
    if column is None and total is None:
        return None
    table = Layout(column, total).read(lines)
    each_depth = len(table.totals) == depth > 1 and len(set(table.totals)) > 1
    return Layout(column, total, each_depth, frozenset(map(words_of, table.others)))


def _learn_column(lines: list[str], known: Counts) -> Column | None:
    rows = [row for line in lines if (row := _row(line))]
    near: dict[Column, set[str]] = defaultdict(set)
    for label, move, numbers in rows:
        for place, number in numbers.items() if move in known else ():
            for column in Column(place), Column(place, label):
                # A row of just a move and a number needs no telling, however wrong it is.
                if _is_near(number, known[move]) or (label, *numbers) == ("", 0):
                    near[column].add(move)

    def merit(column: Column) -> tuple[int, int, int, bool]:
        table = Layout(column, None).read(lines)
        right = sum(known.get(move) == count for move, count in set(table.rows))
        return right, len(near[column]), -len(table.rows), column.label is None

    best = max(list(near), key=merit, default=None)
    return best if best and 2 * len(near[best]) >= len(known) else None


def _learn_total(lines: list[str], expected: int) -> str | None:
    numbers = [
        (number != expected, not _SAYS_TOTAL.search(label), order, label)
        for order, line in enumerate(lines)
        for label, number in _labelled_numbers(line)
        if not _SPEED_OR_TIME.search(label)
        and (number == expected or (_is_near(number, expected) and _SAYS_TOTAL.search(label)))
    ]
    return min(numbers)[-1] if numbers else None


def _is_near(number: int, expected: int) -> bool:
    return expected <= 2 * number and number <= 2 * expected


def _row(line: str) -> tuple[str, str, dict[int, int]] | None:
    """The words before a line's move, the move, and the whole numbers by their `Column.place`."""
    if not (match := MOVE.search(line)):
        return None
    head = line[: match.start()]
    before, after = _NUMBER.findall(head), _NUMBER.findall(line, match.end())
    numbers = enumerate(before + after, -len(before))
    counts = {place: _value(text) for place, text in numbers if "." not in text}
    return words_of(head), uci_of(match), counts


def _labelled_numbers(line: str) -> Iterator[tuple[str, int]]:
    """Each whole number, with the words before it; if it starts the line, the word after it."""
    for match in _NUMBER.finditer(line):
        if "." not in match[0]:
            after = words_of(line[match.end() :]).partition(" ")[0]
            yield words_of(line[: match.start()]) if match.start() else after, _value(match[0])


def _value(text: str) -> int:
    return int(text) if text.isdigit() else int(re.sub("[^0-9]", "", text))


def words_of(text: str) -> str:
    """What stays the same in a kind of line, whatever its numbers and spacing."""
    return " ".join(_WORD.findall(text.lower()))


def has_count(line: str, depth: int) -> bool:
    """Whether a line holds a number that is not merely an echo of the question."""
    return any(text != str(depth) for text in _NUMBER.findall(line))
