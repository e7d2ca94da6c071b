"""A record of any file but PGN, as it was written, and the position that it stands for."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_DEPTH, whole_number
from anymove.board.setup import Setup
from anymove.books.pgn_games import final_position
from anymove.books.pgn_reader import PgnGame
from anymove.host.contracts import CONDITION
from anymove.host.selection import catalog_of
from anymove.notation.lines import Line, Warn, located
from anymove.notation.named_rules import check_names, is_chess960
from anymove.notation.pasted_fen import read_fen, split_moves
from anymove.rules.position import Position
from anymove.rules.readings import read_moves
from anymove.rules.rules import Rules

# The beginning of a FEN on any board: four ranks, fewer and the side to move, or one and 3 fields.
PLACEMENT = re.compile(
    r"(?<![\w~+*])(?:(?:[\w~+*]++/){3}|(?:[\w~+*]++/){1,2}[^\s/]*+ [wb]\b"
    r"|[\w~+*]++(?:\[[\w-]*+\])? [wb] (?:-|[KQkq]++) -)"
)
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
    """`text` is a FEN or a line of EPD. Each of `counts` has a depth and a count as its text.

    `names` are those of its rules. With `moves` it stands for the end of a game.
    """

    line: Line
    text: str
    counts: list[Line]
    names: Mapping[str, str] = {}
    moves: Sequence[str] = ()


def record_of(rules: Rules, entry: Entry, warn: Warn) -> Record:
    line, written = entry.line, [*entry.counts]
    if entry.moves:
        return Record(line, final_position(rules, _as_game(entry), warn), {})
    warn_here, is_condition = partial(warn, line), partial(catalog_of(rules).get, CONDITION)
    with located(line):
        chess960 = check_names(entry.names, rules, warn_here, is_condition)
        text, moves = split_moves(entry.text, rules)
        setup, operations = read_fen(text, rules, warn_here, is_condition)
        for opcode, operands in operations:
            if match := _DEPTH.fullmatch(opcode):
                written.append(line.with_text(f"{match[1] or ''} {operands}"))
        if chess960:
            setup = setup._replace(chess960=True)
        position = rules.position(setup, warn=warn_here)
        if moves:
            position = read_moves(position, moves, rules.dialect, warn_here).end()
    counts: dict[int, int] = {}
    for each in written:
        with located(each):
            _add_count(counts, each.text)
    return Record(line, position, counts, None if moves else setup)


def _as_game(entry: Entry) -> PgnGame:
    line, values = entry.line, {**entry.names, "fen": entry.text}
    with located(line):
        values["chess960"] = "true" if is_chess960(values.get("chess960", "")) else ""
    tags = {name: line.with_text(value) for name, value in values.items() if value}
    return PgnGame(line, tags, [line.with_text(move) for move in entry.moves])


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
