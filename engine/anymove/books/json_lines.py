"""JSON Lines with a "fen" in each, as `anymove positions` and `anymove play` write them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

from anymove.board.errors import NotationError
from anymove.books.entry import Entry
from anymove.notation.dialects import UCI
from anymove.notation.lines import Line
from anymove.notation.named_rules import KEYS


def read_json_lines(lines: Iterable[Line]) -> Iterator[Entry | NotationError]:
    for line in lines:
        yield json_entry(line) or line.error('this is no JSON object with a "fen"')


def json_entry(line: Line) -> Entry | None:
    with suppress(ValueError, RecursionError, LookupError, TypeError):
        facts = json.loads(line.text)
        # Without a result, "moves" may as well be the legal ones.
        fen, moves = facts["fen"], facts.get("moves", ()) if "result" in facts else ()
        moves = moves.split() if isinstance(moves, str) else list(map(str, moves))
        names = {key: str(facts.get(key) or "") for key in KEYS}
        if "index" in facts or "dialect" in facts:  # We name any dialect but our own.
            names["dialect"] = str(facts.get("dialect", UCI.name))
        return Entry(line, str(fen), [], names, moves)
    return None
