"""PGN as programs and people write it, reduced to each game's tags and main line."""

import re
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple, NoReturn

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_NESTING, MAX_RECORD_BYTES
from anymove.notation.lines import Line

# A value runs to the quote before the bracket, since many programs do not escape inner quotes.
_TAG = re.compile(r'\[\s*([\w+#=:-]+)\s*["“]((?:\\.|[^\\])*?)["”]\s*\]')
# Nor do they all escape a backslash, as in a path that ends with one.
_LAST_TAG = re.compile(r'\[\s*(\w+)\s*"([^"]*)"\s*\]$')
_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<result>(?:1[-\u2013]0|0[-\u2013]1|1/2[-\u2013]1/2|½[-\u2013]½|1/2|\*)(?![\w-]))
      | (?P<number>[0-9]++(?:\s*+[.…][\s.…]*+|(?![^\s(){};]))|[.…]++)
      | (?P<glyph>\$[0-9]++|e\.p\.|(?:[-+=/!?#~±∓∞⩲⩱□]++|N)(?![^\s(){};$]))
      | (?P<mark>[\[{;()])
      | (?P<word>[^\s(){};$\[]++(?:\([QRBN]\)[+#!?]*)?|.)
    )""",
    re.VERBOSE,
)


class Spot(NamedTuple):
    """A tag's value or a move, and the line it stands on."""

    text: str
    line: Line


class PgnGame(NamedTuple):
    """Tag names are in lower case."""

    line: Line
    tags: dict[str, Spot]
    moves: list[Spot]


def read_games(lines: Iterable[Line]) -> Iterator[PgnGame]:
    reader = _Reader()
    for line in lines:
        yield from reader.read(line)
    yield from reader.finish()


class _Reader:
    """A game ends at its result, at the next game's tags, or where move 1 starts again.

    Moves with neither tags nor numbers are a game to a line, as in many opening books.
    """

    def __init__(self) -> None:
        self._game: PgnGame | None = None
        self._size = 0
        self._comment: Line | None = None
        self._variations: list[Line] = []
        self._after_blank = False
        self._numbered = False

    def read(self, line: Line) -> Iterator[PgnGame]:
        text = line.text
        if not self._comment and (not text or text[0] in "%#"):
            self._after_blank |= not text
            return
        self._size += len(text)
        if self._size > MAX_RECORD_BYTES:
            _refuse(line, "the game is longer than the limit of 1 MiB")
        at = self._skip_comment(line, 0) if self._comment else 0
        while token := _TOKEN.match(text, at):
            kind, at = token.lastgroup, token.end()
            word = token[0].strip()
            if word == ";":
                break
            if word == "{":
                self._comment = line
                at = self._skip_comment(line, at)
            elif word == "[":
                at = yield from self._read_tag(line, at - 1)
            elif kind == "mark":
                self._nest(line, word)
            elif not self._variations:
                yield from self._read_main_line(line, kind, word)
            self._after_blank = False
        is_bare = self._game and not (self._game.tags or self._numbered)
        if is_bare and not (self._comment or self._variations):
            yield from self.finish()
        if not self._game and not self._comment:
            self._size = 0

    def finish(self) -> Iterator[PgnGame]:
        if self._comment:
            _refuse(self._comment, "this comment is never closed")
        if self._variations:
            _refuse(self._variations[-1], "this variation is never closed")
        if self._game:
            yield self._game
        self._game, self._size, self._numbered = None, 0, False

    def _current(self, line: Line) -> PgnGame:
        if self._game is None:
            self._game = PgnGame(line, {}, [])
        return self._game

    def _skip_comment(self, line: Line, at: int) -> int:
        if at == 0 and self._comment and line.text.startswith('[Event "'):
            _refuse(self._comment, "this comment is not closed before the next game")
        end = line.text.find("}", at)
        if end < 0:
            return len(line.text)
        self._comment = None
        return end + 1

    def _read_tag(self, line: Line, at: int) -> Generator[PgnGame, None, int]:
        tag = _TAG.match(line.text, at) or _LAST_TAG.match(line.text, at)
        if not tag:
            _refuse(line, f'{quote(line.text[at:])} is not a tag such as [Event "name"]')
        name = tag[1].lower()
        game = self._game
        if game and (
            game.moves or self._variations or (name in game.tags and self._restarts(name))
        ):
            yield from self.finish()
        self._current(line).tags[name] = Spot(re.sub(r'\\(["\\])', r"\1", tag[2]), line)
        return tag.end()

    def _restarts(self, repeated_tag: str) -> bool:
        """Whether a repeated tag begins a new game after one that had no moves or result."""
        return self._after_blank or repeated_tag in ("event", "fen")

    def _nest(self, line: Line, bracket: str) -> None:
        if bracket == "(":
            self._variations.append(line)
            if len(self._variations) > MAX_NESTING:
                _refuse(line, f"variations are nested deeper than the limit of {MAX_NESTING}")
        elif self._variations:
            self._variations.pop()
        else:
            _refuse(line, 'a ")" closes no variation')

    def _read_main_line(self, line: Line, kind: str | None, word: str) -> Iterator[PgnGame]:
        if kind == "result":
            self._current(line)
            yield from self.finish()
        elif kind == "number":
            if word.replace(" ", "") == "1." and self._game and self._game.moves:
                yield from self.finish()
            self._numbered = True
        elif kind == "word" or word == "--":  # A null move is for the rules to refuse.
            self._current(line).moves.append(Spot(word, line))


def _refuse(line: Line, problem: str) -> NoReturn:
    raise NotationError(f"{line.place}: {problem}")
