"""CSV and TSV as spreadsheets save them, with the positions in a column headed FEN."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.books.entry import PLACEMENT, TOTALS, Entry
from anymove.notation.lines import Line

DELIMITERS = "\t,;|"

_DEPTH = re.compile(r"(?:d|depth|perft)[ _(=-]*([0-9]+)\)?")


class Header(NamedTuple):
    """`names` are in lower case, and `column` is the index of the one that holds positions."""

    delimiter: str
    names: list[str]
    column: int


def parse_header(line: Line) -> Header | None:
    for delimiter in DELIMITERS:
        names = _names(next(rows([_restored(line, delimiter)], delimiter)))
        for name in ("fen", "sfen", "epd"):
            if names.count(name) > 1:
                raise line.error(f"two columns are headed {name.upper()}")
            if name in names:
                return Header(delimiter, names, names.index(name))
    return None


def read_table(lines: Iterable[Line], header: Header) -> Iterator[Entry | NotationError]:
    """The entry or the error of each row below the header."""
    first: Line | None = None

    def texts() -> Iterator[str]:
        nonlocal first
        for line in lines:
            if first or not _is_comment(line.text):
                first = first or line
                yield _restored(line, header.delimiter)

    try:
        for cells in rows(texts(), header.delimiter):
            text = " ".join(cells)  # Markdown has a row of dashes below the header.
            is_record = text.strip().strip(" :-") and not TOTALS.match(text)
            if first and is_record and _names(cells) != header.names:
                yield _entry(first, cells, header)
            first = None
    except csv.Error:
        problem = "a cell is longer than the limit of 1 MiB; is a quote left open?"
        raise NotationError(f"{first and first.place}: {problem}") from None


def rows(texts: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    return csv.reader(texts, delimiter=delimiter, skipinitialspace=True)


def _entry(line: Line, cells: list[str], header: Header) -> Entry | NotationError:
    # A cell may span lines, but one that holds whole rows comes from a stray quote.
    for later in (text for cell in cells for text in cell.split("\n")[1:]):
        row = later.split(header.delimiter)
        if len(row) >= len(header.names) and PLACEMENT.match(row[header.column].strip()):
            return line.error("a quote is left open, and takes in later rows")
    named = list(zip(header.names, map(str.strip, cells), strict=False))
    columns = dict(named)
    if not (fen := columns.get(header.names[header.column])):
        return line.error("the FEN column is empty")
    depths = ((_DEPTH.fullmatch(name), cell) for name, cell in named if cell)
    counts = [line.with_text(f"{depth[1]} {cell}") for depth, cell in depths if depth]
    if counts and (extra := "".join(cells[len(header.names) :]).strip()).isdigit():
        return line.error(f"{quote(extra)} is under no column; a count such as 1,197 needs quotes")
    return Entry(line, fen, counts, columns)


def _restored(line: Line, delimiter: str) -> str:
    """A line with its leading tabs, which in TSV are empty cells."""
    return ("\t" * line.tabs if delimiter == "\t" else "") + line.text + "\n"


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _is_comment(text: str) -> bool:
    """A row may begin with a number such as "#12"."""
    return text.startswith("# ") or (text.startswith("#") and not PLACEMENT.search(text))
