"""Lists of positions: FEN, EPD, and perft files in their three forms.

Those are `FEN ;D1 20 ;D2 400`, `FEN,20,400`, and blocks of `id`, `epd` and `perft` lines.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.setup import Setup
from anymove.notation.fen import parse_record
from anymove.notation.lines import Line, Warn
from anymove.notation.pasted_fen import tidy_fen

PLACEMENT = re.compile(r"(?<![\w~])(?:[\w~]++/){7}")

_ROW = re.compile(r"([^,;]++)(,.*|;[\s;0-9]*+)")
# Two numbers after a tab and only four fields are the FEN's counters.
_TABBED_ROW = re.compile(
    r"((?:\S++ ++){5}\S++|(?:\S++ ++){3}\S++(?=(?:\t[0-9]++){3}))(\t[\t0-9]*+)"
)
_CELL = re.compile(r'[0-9]*|"[0-9]*"')
_HAS_OPERATION = re.compile(r"(?:\S++\s++){4,}[A-Za-z]")
_COMMENT = re.compile(r"[#%]|;(?!\s*[Dd][0-9]+\s+[0-9])|(?:sep=.|,*+)$")
_MAX_NODES = 10**150


class Entry(NamedTuple):
    """A position, the line it stands on, and its published counts by depth."""

    line: Line
    setup: Setup
    counts: dict[int, int]


def is_comment(line: Line) -> bool:
    """Whether a line is a comment, blank, or a spreadsheet's empty row. `;D1 20` is no comment."""
    return bool(_COMMENT.match(line.text.strip()))


def read_entries(lines: Iterable[Line], start: str, warn: Warn) -> Iterator[Entry | NotationError]:
    """The entry or the error of each record. `start` is the FEN that "startpos" stands for."""
    record: Entry | NotationError | None = None
    for line in filterfalse(is_comment, lines):
        keyword, *words = line.text.split(None, 1)
        rest = "".join(words)
        if keyword != "perft" and record:
            yield record
            record = None
        try:
            if keyword not in ("id", "perft"):
                record = read_entry(line, rest if keyword == "epd" else line.text, start, warn)
            elif isinstance(record, Entry):
                add_count(record.counts, rest.partition("#")[0].split())
            elif keyword == "perft" and record is None:
                raise NotationError('a "perft" line needs an "epd" line before it')
        except NotationError as error:
            record = NotationError(f"{line.place}: {error}")
    if record:
        yield record


def read_entry(line: Line, text: str, start: str, warn: Warn) -> Entry:
    cells = ""
    row = _ROW.fullmatch(text) or _TABBED_ROW.fullmatch(text)
    # The operands of EPD may hold commas too.
    if row and not _HAS_OPERATION.match(row[1]):
        text, cells = row.groups()
    setup, operations = parse_record(tidy_fen(text, start, partial(warn, line)))
    counts = _counts_in_a_row(cells) if cells else {}
    for opcode, operands in operations:
        if opcode[0] in "Dd" and opcode[1:].isdigit():
            add_count(counts, [opcode[1:], *operands.partition("#")[0].split()])
        elif opcode.lower() in ("d", "perft"):
            add_count(counts, operands.partition("#")[0].split())
    return Entry(line, setup, counts)


def _counts_in_a_row(text: str) -> dict[int, int]:
    """Read `,20,400`, where the first count is for depth 1."""
    counts: dict[int, int] = {}
    for depth, cell in enumerate(text.partition(" #")[0].split(text[0])):
        if not _CELL.fullmatch(cell := cell.strip()):
            raise NotationError(
                f"{quote(cell)} after the FEN is no perft count; "
                "a table needs a first row with a column headed FEN"
            )
        if count := cell.strip('"'):
            add_count(counts, [str(depth), count])
    return counts


def add_count(counts: dict[int, int], words: list[str]) -> None:
    if len(words) != 2:
        raise NotationError(f"expected a depth and a count, not {quote(' '.join(words))}")
    depth = whole_number(words[0], "a perft depth", 0, MAX_DEPTH, NotationError)
    try:
        count = whole_number(words[1], "a count", 0, _MAX_NODES, NotationError)
    except NotationError:
        raise NotationError(f"the count at depth {depth} is {quote(words[1])}, no number") from None
    if counts.setdefault(depth, count) != count:
        raise NotationError(f"depth {depth} has two different counts")
