"""A record of any file but PGN, as it was written, and the position that it stands for."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.setup import Setup
from anymove.notation.lines import Line, Warn, located
from anymove.notation.pasted_fen import names_chess960, read_fen
from anymove.rules.position import Position
from anymove.rules.rules import Rules

# The beginning of a FEN on any board: four ranks, or fewer and the side to move.
PLACEMENT = re.compile(r"(?<![\w~+*])(?:(?:[\w~+*]++/){3}|(?:[\w~+*]++/){1,2}[^\s/]*+ [wb]\b)")
# A row that sums up the others, and so has no position.
TOTALS = re.compile(
    r'(?is)[\s",;|]*+(?:grand |sub)?(?:totals?|sum|average|mean)\b(?!.*(?:/|%2F|startpos))'
)

_DEPTH = re.compile("d([0-9]*)|perft", re.IGNORECASE)
# A whole number as a spreadsheet shows it, with thousands apart and with zeros after the point.
_COUNT = re.compile(
    r"(?P<whole>[0-9]++|[1-9][0-9]{0,2}(?P<gap>[.,'\u2019\s])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?:(?!(?P=gap))[.,]0++)?"
)
_UNCLEAR_COUNT = re.compile(r"[1-9][0-9]{0,2}[.,]000")
_SCIENTIFIC = re.compile(r"([0-9])[.,]?([0-9]*+)[eE]\+?([0-9]{1,3})")
_MOST_DIGITS = 150


class Record(NamedTuple):
    """A position, the line it comes from, and its perft counts by depth if it has any.

    `setup` is the position as it was written, before any right was dropped. A game has none.
    """

    line: Line
    position: Position
    counts: dict[int, int]
    setup: Setup | None = None


class Entry(NamedTuple):
    """`text` is a FEN or a line of EPD. Each of `counts` has a depth and a count as its text."""

    line: Line
    text: str
    counts: list[Line]
    variant: str = ""
    chess960: str = ""
    moves: Sequence[str] = ()


def record_of(rules: Rules, entry: Entry, warn: Warn) -> Record:
    line, written = entry.line, [*entry.counts]
    warn_here = partial(warn, line)
    with located(line):
        setup, operations = read_fen(entry.text, rules, warn_here)
        for opcode, operands in operations:
            if match := _DEPTH.fullmatch(opcode):
                written.append(line._replace(text=f"{match[1] or ''} {operands}"))
        is_named = entry.variant and names_chess960(entry.variant, rules.variant)
        if _is_true(entry.chess960) or is_named:
            setup = setup._replace(chess960=True)
        position = rules.position(setup, warn=warn_here)
        for move in entry.moves:
            position = position.play(move)
    counts: dict[int, int] = {}
    for each in written:
        with located(each):
            _add_count(counts, each.text)
    return Record(line, position, counts, None if entry.moves else setup)


def _is_true(text: str) -> bool:
    if text.lower() not in ("true", "yes", "1", "false", "no", "0", "-", ""):
        raise NotationError(f"chess960 must be true or false, not {quote(text)}")
    return text.lower() in ("true", "yes", "1")


def _add_count(counts: dict[int, int], text: str) -> None:
    if len(words := text.split(None, 1)) != 2:
        raise NotationError(f"expected a depth and a count, not {quote(text)}")
    depth = whole_number(words[0], "a perft depth", 0, MAX_DEPTH, NotationError)
    digits = (words[1].partition("#")[0] or words[1]).strip()
    said = f"the count at depth {depth} is {quote(digits)}"
    if match := _SCIENTIFIC.fullmatch(digits):
        first, decimals, power = match[1], match[2], int(match[3])
        if len(decimals) < power:
            raise NotationError(f"{said}, which a spreadsheet has rounded; save all its digits")
        digits = f"{first}{decimals[:power]}.{decimals[power:]}0000"  # Not read as thousands.
    if _UNCLEAR_COUNT.fullmatch(digits):
        raise NotationError(f"{said}, which may be thousands or decimals; write only its digits")
    if len(digits) > _MOST_DIGITS or not (match := _COUNT.fullmatch(digits)):
        raise NotationError(f"{said}, no whole number")
    count = int(re.sub("[^0-9]", "", match["whole"]))
    if counts.setdefault(depth, count) != count:
        raise NotationError(f"depth {depth} has two different counts")
