"""The positions in a file, whichever kind it is: FEN, EPD, a perft file or PGN."""

import os
import re
import warnings
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from anymove.board.errors import AnymoveWarning, FileError, NotationError, quote
from anymove.board.setup import Setup
from anymove.notation.fen import parse_fen
from anymove.notation.lines import Line, file_name, is_content, located, read_lines
from anymove.notation.pgn_reader import PgnGame, read_games
from anymove.notation.suite import read_entries
from anymove.rules.position import Position
from anymove.rules.rules import Rules

_MOST_WARNINGS = 10
_PGN_START = re.compile(r"[\[{;%*]|[0-9]+[\s.…]|(?:[a-h][1-8]){1,2}(?:\s|$)|N[a-h][1-8](?:\s|$)")
_CHESS960_TAGS = ("chess960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "960")
_ORDINARY_TAGS = ("", "?", "standard", "normal", "chess", "orthodox", "fromposition")


class Record(NamedTuple):
    """A position, the line it comes from, and its perft counts by depth if it has any."""

    line: Line
    position: Position
    counts: dict[int, int]


def read_records(rules: Rules, path: str | os.PathLike[str]) -> Iterator[Record]:
    """Stream a file's positions; of PGN, the end of each main line. A bad record is an error."""
    lines = read_lines(path)
    first = next(filter(is_content, lines), None)
    found = False
    if first and re.match(r'\[?\s*\{\s*"', first.text):
        raise NotationError(f"{first.place}: this is JSON; a book is FEN, EPD or PGN")
    if first:
        reader = _Reader(rules)
        read = reader.games if _is_pgn(first) else reader.entries
        for record in read(chain([first], lines)):
            found = True
            yield record
    if not found:
        raise FileError(f"{file_name(path)} holds no positions, only comments or blank lines")


def _is_pgn(first: Line) -> bool:
    if first.text.split(None, 1)[0].count("/") == 7:
        return False
    return bool(_PGN_START.match(first.text)) or first.file.lower().endswith(".pgn")


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._warnings = 0

    def entries(self, lines: Iterator[Line]) -> Iterator[Record]:
        for line, setup, counts in read_entries(lines):
            yield Record(line, self._position(setup, line), counts)

    def games(self, lines: Iterator[Line]) -> Iterator[Record]:
        for game in read_games(lines):
            position = self._start(game)
            for move, line in game.moves:
                with located(line):
                    position = position.play(move)
            yield Record(game.line, position, {})

    def _start(self, game: PgnGame) -> Position:
        fen, line = game.tags.get("fen", (self._rules.variant.start, game.line))
        with located(line):
            setup = parse_fen(fen)
        return self._position(setup._replace(chess960=self._is_chess960(game)), line)

    def _is_chess960(self, game: PgnGame) -> bool:
        """Read the Variant tag, and refuse a game that was played under other rules."""
        if "variant" not in game.tags:
            return False
        written, line = game.tags["variant"]
        name, own = (re.sub(r"[\s_-]", "", n.lower()) for n in (written, self._rules.variant.name))
        if name != own and name not in _CHESS960_TAGS + _ORDINARY_TAGS:
            raise NotationError(
                f"{line.place}: the game's variant is {quote(written)}, but "
                f"{self._rules.variant.name} is selected; see --variant"
            )
        return name in _CHESS960_TAGS

    def _position(self, setup: Setup, line: Line) -> Position:
        with located(line):
            return self._rules.position(setup, warn=lambda message: self._warn(line, message))

    def _warn(self, line: Line, message: str) -> None:
        self._warnings += 1
        if self._warnings == _MOST_WARNINGS:
            message += " (further warnings about this file are not shown)"
        if self._warnings <= _MOST_WARNINGS:
            warnings.warn(f"{line.place}: {message}", AnymoveWarning, stacklevel=2)
