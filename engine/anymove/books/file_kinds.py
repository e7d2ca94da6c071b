"""Telling from a file's first lines whether it is PGN, a table, JSON Lines or a list."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, filterfalse, islice

from anymove.board.errors import NotationError, quote
from anymove.books.entry import PLACEMENT, Entry
from anymove.books.json_lines import json_entry, read_json_lines
from anymove.books.pgn_reader import PgnGame, read_games
from anymove.books.suite import is_comment, read_entries
from anymove.books.table import DELIMITERS, parse_header, read_table
from anymove.notation.lines import Line, Warn

_HEAD_LINES = 16
_JSON = re.compile(r'[\[\s]*+\{\s*+"[^"]*+"\s*+:|\[[\[\s]*+(?:"[^"]*+"\s*+[,\]]|\]\s*+$)')
_POSITION = re.compile(
    rf"id ++[^,;|]|[\"'`<\u201c\u2018]*+(?:(?:epd|position|s?fen:?)\s++)*+"
    rf"(?:{PLACEMENT.pattern}|startpos|https?://\S*+$)",
    re.IGNORECASE,
)
_SQUARE = "[a-p][0-9]{1,2}"
_PGN = re.compile(
    rf"\[|\*\s*+(?:$|[\[0-9])|[^{{]*+\{{|(?:[0-9]++[\s.…]++)?"
    rf"(?:(?:\+?[A-Z♘])?(?:@|{_SQUARE}[-x]?)?|[a-p]){_SQUARE}[a-z]?"
    rf"(?:,(?:{_SQUARE})++[a-z]?)*+[-+!?]*+(?:\s|$)"
    # A first move in USI, ICCS, WXF or Chinese.
    r"|(?:[0-9]++[\s.…]++)?(?:[1-9][a-i][1-9][a-i]|[A-I][0-9]-[A-I][0-9]|[A-Z][1-9][-+=.][1-9]"
    r"|\w\w[进進退平]\w)(?:\s|$)"
)
# What may be a damaged record, which must not be passed over as a title.
_NO_TITLE = re.compile(
    rf"^(?:[0-9]++\.|perft [0-9]++ [0-9]|{_SQUARE}|\[Variant\b)|/\S*/\S*/|://|%2[Ff]"
    r"| [wb] (?:-|[KQkq]++) "
)
# Brackets that are no tag, or a closed brace: above a list or a table, these are a title.
_BRACKETED = re.compile(r'\[(?!\s*+\w++\s*+["“].*["”]\s*+\])|[^{]*+\{[^}]*+\}[^{]*+$')
_CODE_FENCE = re.compile(r"```[a-z]*")
_NUMBERED = re.compile(r"[0-9]+[\s.…]")


def read_any(lines: Iterator[Line], warn: Warn) -> Iterator[PgnGame | Entry | NotationError]:
    """The records of a file of any kind. A bad one is given out, so that it can be skipped."""
    lines = dropwhile(
        _is_preamble, (line for line in lines if not _CODE_FENCE.fullmatch(line.text))
    )
    head = list(islice(lines, _HEAD_LINES))
    if not head:
        return iter(())
    first, whole = head[0], chain(head, lines)
    if _JSON.match("".join(line.text for line in head)) and not json_entry(first):
        kinds = 'FEN, EPD, PGN, CSV, TSV, or JSON Lines with a "fen" in each'
        raise first.error(f"this is JSON; a book is {kinds}")
    # The first line of a known kind decides, since a title may stand above it.
    for index, line in enumerate(head):
        if _is_preamble(line):
            continue
        above = [each.text for each in head[:index] if not _is_preamble(each)]
        below = whole if any(map(_NO_TITLE.search, above)) else islice(whole, index, None)
        if json_entry(line):
            return read_json_lines(filterfalse(is_comment, below))
        if _POSITION.match(line.text):
            if above and _is_header_of(above[-1], line.text):
                break
            return read_entries(below)
        is_title = _BRACKETED.match(line.text) and any(map(_begins_list, head))
        if _PGN.match(line.text) and not is_title and (line is first or "\t" not in line.text):
            return read_games(below, warn)
        if header := parse_header(line):
            return read_table(islice(whole, index + 1, None), header)
    is_numbered = _NUMBERED.match(first.text) and not PLACEMENT.search(first.text)
    if is_numbered or first.file.lower().endswith(".pgn"):
        return read_games(whole, warn)
    if _is_table([line.text for line in head if not _is_preamble(line)]):
        row = quote(first.text)
        raise first.error(f"this table has no column headed FEN; its first row is {row}")
    return read_entries(whole)


def _begins_list(line: Line) -> bool:
    return bool(_POSITION.match(line.text) or parse_header(line) or json_entry(line))


def _is_header_of(title: str, row: str) -> bool:
    """Whether a title has a cell over each of a row's. Its counts may then be for any depth."""
    return any(title.rstrip(each).count(each) == row.count(each) > 0 for each in DELIMITERS)


def _is_preamble(line: Line) -> bool:
    """A blank or a comment, unless it is a header whose first column is "#" or has no name."""
    is_header = re.match(f"#[{DELIMITERS}]|;\\S", line.text) and parse_header(line)
    return is_comment(line) and not is_header


def _is_table(texts: list[str]) -> bool:
    """Whether the rows share a delimiter, and do not begin with a position in some other form."""
    return any(
        all(delimiter in text for text in texts[-2:])
        and not re.search("/|%2F", texts[0].partition(delimiter)[0], re.IGNORECASE)
        for delimiter in DELIMITERS
    )
