"""Perft files, in both forms: `FEN ;D1 20 ;D2 400`, and `id`, `epd` and `perft` lines."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.setup import Setup
from anymove.notation.fen import parse_record
from anymove.notation.lines import Line, is_content, located

_MAX_NODES = 10**150


class Entry(NamedTuple):
    """A position, the line it stands on, and its published counts by depth."""

    line: Line
    setup: Setup
    counts: dict[int, int]


def read_entries(lines: Iterable[Line]) -> Iterator[Entry]:
    """Each position of a FEN, EPD or perft file. The first two simply have no counts."""
    open_entry: Entry | None = None
    for line in filter(is_content, lines):
        keyword, *rest = line.text.split(None, 1)
        if keyword == "perft":
            with located(line):
                if open_entry is None:
                    raise NotationError('a "perft" line needs an "epd" line before it')
                _add_count(open_entry.counts, "".join(rest).partition("#")[0].split())
            continue
        if open_entry:
            yield open_entry
        with located(line):
            if keyword == "id":
                open_entry = None
            else:
                open_entry = _read_entry(line, "".join(rest) if keyword == "epd" else line.text)
    if open_entry:
        yield open_entry


def _read_entry(line: Line, record: str) -> Entry:
    setup, operations = parse_record(record)
    counts: dict[int, int] = {}
    for opcode, operands in operations:
        if opcode[0] in "Dd" and opcode[1:].isdigit():
            _add_count(counts, [opcode[1:], *operands.partition("#")[0].split()])
        elif opcode.lower() in ("d", "perft"):
            _add_count(counts, operands.partition("#")[0].split())
    return Entry(line, setup, counts)


def _add_count(counts: dict[int, int], words: list[str]) -> None:
    if len(words) != 2:
        raise NotationError(f"expected a depth and a count, not {quote(' '.join(words))}")
    depth = whole_number(words[0], "a perft depth", 0, MAX_DEPTH, NotationError)
    try:
        count = whole_number(words[1], "a count", 0, _MAX_NODES, NotationError)
    except NotationError:
        raise NotationError(f"the count at depth {depth} is {quote(words[1])}, no number") from None
    if counts.setdefault(depth, count) != count:
        raise NotationError(f"depth {depth} has two different counts")
