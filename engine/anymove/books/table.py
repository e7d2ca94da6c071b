"""CSV and TSV as spreadsheets save them, with the positions in a column headed FEN."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from anymove.board.errors import NotationError
from anymove.books.suite import PLACEMENT, Entry, add_count, read_entry
from anymove.notation.lines import Line, Warn

DELIMITERS = "\t,;|"

_DEPTH = re.compile(r"(?:d|depth|perft)[ _]?([0-9]+)")


class Header(NamedTuple):
    """`names` are in lower case, and `column` is the index of the one that holds positions."""

    delimiter: str
    names: list[str]
    column: int


def parse_header(line: Line) -> Header | None:
    for delimiter in DELIMITERS:
        try:
            names = _names(next(_rows([_restored(line, delimiter)], delimiter)))
        except csv.Error:
            return None
        for name in ("fen", "epd"):
            if names.count(name) > 1:
                raise NotationError(f"{line.place}: two columns are headed {name.upper()}")
            if name in names:
                return Header(delimiter, names, names.index(name))
    return None


def read_table(
    lines: Iterable[Line], header: Header, start: str, warn: Warn
) -> Iterator[Entry | NotationError]:
    """The entry or the error of each row below the header."""
    row_lines: list[Line] = []

    def texts() -> Iterator[str]:
        for line in lines:
            if row_lines or not _is_comment(line.text):
                row_lines.append(line)
                yield _restored(line, header.delimiter)

    try:
        for cells in _rows(texts(), header.delimiter):
            line = row_lines[0]
            if any(map(str.strip, cells)) and _names(cells) != header.names:
                try:
                    _refuse_swallowed_rows(row_lines[1:], header)
                    yield _read_row(line, cells, header, start, warn)
                except NotationError as error:
                    yield NotationError(f"{line.place}: {error}")
            row_lines.clear()
    except csv.Error as error:
        raise NotationError(f"{row_lines[0].place}: is a quote left open? {error}") from None


def _read_row(line: Line, cells: list[str], header: Header, start: str, warn: Warn) -> Entry:
    if not (fen := "".join(cells[header.column : header.column + 1]).strip()):
        raise NotationError("the FEN column is empty")
    entry = read_entry(line, fen, start, warn)
    for name, cell in zip(header.names, cells, strict=False):
        if (depth := _DEPTH.fullmatch(name)) and cell.strip():
            add_count(entry.counts, [depth[1], cell.strip()])
    return entry


def _refuse_swallowed_rows(later_lines: list[Line], header: Header) -> None:
    """A cell may span lines, but one that holds whole rows comes from a stray quote."""
    for line in later_lines:
        cells = _restored(line, header.delimiter).split(header.delimiter)
        if len(cells) >= len(header.names) and PLACEMENT.match(cells[header.column].strip()):
            raise NotationError(f"a quote is left open, and takes in the row on line {line.number}")


def _rows(texts: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(texts, delimiter=delimiter, skipinitialspace=True)


def _restored(line: Line, delimiter: str) -> str:
    """A line with its leading tabs, which in TSV are empty cells."""
    return "\t" * line.tabs * (delimiter == "\t") + line.text + "\n"


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _is_comment(text: str) -> bool:
    """A row may begin with a number such as "#12"."""
    return text.startswith("# ") or (text.startswith("#") and not PLACEMENT.search(text))
