"""Lists of positions: FEN, EPD, and perft files in their three forms.

Those are `FEN ;D1 20 ;D2 400`, `FEN,20,400`, and blocks of `id`, `epd` and `perft` lines.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse

from anymove.board.errors import NotationError, quote
from anymove.books.entry import TOTALS, Entry
from anymove.books.table import rows
from anymove.notation.lines import Line

# A FEN's marks, as in "unmoved=e1,e8", have commas of their own.
_FEN = r"(?:=[a-p][0-9]++(?:,[a-p][0-9]++)*+|[^,;])++"
_ROW = re.compile(rf'({_FEN})(,.*|;[\s;"]*+(?:[0-9][\s;"0-9.,E+]*+)?)')
# Two numbers after a tab and only four fields are the FEN's counters, unless it has had a number.
_TABBED_ROW = re.compile(
    r"((?:\S++ ++){5,}\S++|(?:\S++ ++){3}(?:[0-9]++|\S++(?=(?:\t[0-9]++){3})))"
    r"(\t[\s0-9.,E+]*+)"
)
_NO_COUNT = re.compile(r"[^0-9].*|0[.,].*")
_HAS_OPERATION = re.compile(r"(?:\S++\s++){4,}[A-Za-z](?![a-z-]++=)")
_COMMENT = re.compile(r"[#%]|;(?!\s*[Dd][0-9]+\s+[0-9])|(?:sep=.|,*+)$")


def is_comment(line: Line) -> bool:
    """Whether a line is a comment, blank, or a spreadsheet's empty row. `;D1 20` is no comment."""
    return bool(_COMMENT.match(line.text) or TOTALS.match(line.text))


def read_entries(lines: Iterable[Line]) -> Iterator[Entry | NotationError]:
    record: Entry | NotationError | None = None
    for line in filterfalse(is_comment, lines):
        keyword, *words = line.text.split(None, 1) or [""]
        rest = "".join(words)
        if keyword != "perft" and record:
            yield record
            record = None
        if keyword not in ("id", "perft"):
            record = _entry(line, rest if keyword == "epd" else line.text)
        elif isinstance(record, Entry):
            record.counts.append(line.with_text(rest))
        elif keyword == "perft" and record is None:
            record = line.error('a "perft" line needs an "epd" line before it')
    if record:
        yield record


def _entry(line: Line, text: str) -> Entry | NotationError:
    """In `FEN,20,400`, the first count is for depth 1."""
    row = _ROW.fullmatch(text) or _TABBED_ROW.fullmatch(text)
    if not row or _HAS_OPERATION.match(row[1]):  # The operands of EPD may hold commas too.
        return Entry(line, text, [])
    cells = [cell.strip() for cell in next(rows([row[2].partition(" #")[0]], row[2][0]))]
    if other := next(filter(_NO_COUNT.fullmatch, cells), None):
        problem = "is no perft count; a table needs a first row with a column headed FEN"
        return line.error(f"{quote(other)} after the FEN {problem}")
    counts = [line.with_text(f"{depth} {cell}") for depth, cell in enumerate(cells) if cell]
    return Entry(line, row[1], counts)
