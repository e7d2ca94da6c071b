"""PGN as programs and people write it, reduced to each game's tags and main line."""

import re
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_NESTING, MAX_RECORD_BYTES
from anymove.books.pgn_tags import NEEDED, ROSTER, is_tag_tail, parse_tag
from anymove.notation.eastern.wxf import DOTTED_WXF
from anymove.notation.lines import Line, Warn
from anymove.rules.readings import SKIP

# Kingside castling, and also the result of a game that both sides forfeit.
ZEROS = "0-0"

_SIGNS = "-+=/!?#~±∓∞⩲⩱□→↑⇆⇄⨀⊙⟳∆Δ⌓⨁⊕\u2212\u2013"
_DASH = r"\s*+[-\u2010-\u2014\u2212]\s*+"
_SCORE = r"(?:1/2|½|0[.,]5|[012])"
_END = r"(?![^\s(){};$\[])"
_TOKEN = re.compile(
    rf"""\s*+(?:
        (?P<zeros>0{_DASH}0(?P<long>{_DASH}0(?![-\w]))?+{_END})
      | (?P<result>
            (?!0{_DASH}0(?![.,]5))
            (?:{_SCORE}(?:{_DASH}|\s*+:\s*+){_SCORE}|[01][.,]0{_DASH}[01][.,]0|1/2|½|\*)(?![\w-])
          | (?:[-+=]\s*+:\s*+[-+=]|=-=){_END})
      | (?P<null>(?:--(?!(?:-++|\+){_END})|Z0|0000|@@@@)[{_SIGNS}]*+{_END})
      | (?P<number>(?!{DOTTED_WXF}{_END})
            (?P<digits>[0-9]++)(?:\s*+[.…\uff0e、][\s.…]*+|{_END})|[.…]++)
      | (?P<glyph>\$[0-9]++|e\.p\.|(?:(?:e\.?p|T?N)[{_SIGNS}]*+|[{_SIGNS}]++){_END})
      | (?P<mark>[\[{{}};()])
      | (?P<word>[^\s(){{}};$\[]++(?:\((?:[QRBN]|=[wb]\+?[A-Z])\)[{_SIGNS}]*+)?|.)
    )""",
    re.VERBOSE,
)
_DOUBLE_FORFEIT = re.compile(rf"0(?:{_DASH}|:)0|-:-")
_NESTED = 'a comment inside a comment: the first "}" closes both'


@dataclass
class PgnGame:
    """Tag names are in lower case. Each tag's value and each move comes with its line.

    A game with a `problem` cannot be trusted.
    """

    line: Line
    tags: dict[str, Line] = field(default_factory=dict)
    moves: list[Line] = field(default_factory=list)
    problem: NotationError | None = None
    # A "{" inside a comment. PGN allows it, but it is the likely cause if a move is then bad.
    inner_comment: Line | None = None
    # How many of the last moves are a "0-0" that may instead repeat the result.
    doubtful: int = 0

    def tag(self, name: str) -> Line:
        """A tag that is missing is empty."""
        return self.tags.get(name) or self.line.with_text("")


def read_games(lines: Iterable[Line], warn: Warn) -> Iterator[PgnGame]:
    reader = _Reader(warn)
    for line in lines:
        yield from reader.read(line)
    yield from reader.finish()


class _Reader:
    """A game that has tags ends only at its result or at the next tags.

    A game without them also ends where its numbers start again. Moves with neither tags nor
    numbers are a game to a line, as in many opening books.
    """

    def __init__(self, warn: Warn) -> None:
        self._warn = warn
        self._after_blank = False
        self._reset()

    def _reset(self) -> None:
        self._game: PgnGame | None = None
        self._size = 0
        self._comment: Line | None = None
        self._variations: list[Line] = []
        self._number: int | None = None
        self._after_number = False
        self._ends_in_zeros = False
        # A game is held back after its result, since what follows may show that it was none.
        self._has_result = False
        self._broken_tag: NotationError | None = None
        self._has_sound_tag = False

    def read(self, line: Line) -> Iterator[PgnGame]:
        text = line.text
        if self._comment and self._opens_a_game(text):
            self._fault(self._comment, "this comment is not closed before the next game")
            yield from self.finish()
        if not self._comment and (not text or text[0] in "%#"):
            self._after_blank |= not text
            return
        self._size += len(text)
        if self._size > MAX_RECORD_BYTES:
            raise line.error("the game is longer than the limit of 1 MiB")
        at = 0
        if self._comment:
            at = self._skip_comment(line, 0)
        elif is_tag_tail(text) and not self._in_movetext():
            at = yield from self._read_tag(line, 0)
        while token := _TOKEN.match(text, at):
            word, at = token[0].strip(), token.end()
            if word == ";":
                break
            if word == "{":
                self._comment = line
                at = self._skip_comment(line, at)
            elif word == "[":
                at = yield from self._read_tag(line, at - 1)
            elif token.lastgroup == "mark":
                self._read_bracket(line, word)
            elif not self._variations and token.lastgroup != "glyph":
                yield from self._read_main_line(line, token)
            self._after_blank = False
        if self._comment or self._variations:
            return
        if not self._game or self._has_result:
            self._size = 0
        elif not self._game.tags and self._number is None:
            self._has_result = True

    def finish(self) -> Iterator[PgnGame]:
        if self._comment:
            self._fault(self._comment, "this comment is never closed")
        if self._variations:
            self._fault(self._variations[-1], "this variation is never closed")
        if game := self._game:
            if self._broken_tag and not (self._has_sound_tag or game.moves or self._has_result):
                game.problem = game.problem or self._broken_tag
            self._settle_zeros(game)
            yield game
        self._reset()

    def _current(self, line: Line) -> PgnGame:
        if self._game is None:
            self._game = PgnGame(line)
        return self._game

    def _fault(self, line: Line, problem: str) -> None:
        game = self._current(line)
        game.problem = game.problem or line.error(problem)

    def _in_movetext(self) -> bool:
        has_begun = self._game and self._game.moves and not self._has_result
        return bool(has_begun or self._variations)

    def _opens_a_game(self, text: str) -> bool:
        first_tag = next(iter(self._game.tags), "event") if self._game else "event"
        return text.startswith('[Event "') or text.lower().startswith(f'[{first_tag} "')

    def _skip_comment(self, line: Line, at: int) -> int:
        end = line.text.find("}", at)
        if end < 0:
            end = len(line.text)
        else:
            self._comment = None
        if self._game and line.text.find("{", at, end) >= 0:
            self._game.inner_comment = line.with_text(_NESTED)
        return end + 1

    def _read_bracket(self, line: Line, bracket: str) -> None:
        if bracket == "}":
            cause = self._current(line).inner_comment or line.with_text('a "}" closes no comment')
            self._fault(cause, cause.text)
        elif bracket == "(":
            self._variations.append(line)
            if len(self._variations) > MAX_NESTING:
                self._fault(line, f"variations are nested deeper than the limit of {MAX_NESTING}")
        elif self._variations:
            self._variations.pop()
        else:
            self._fault(line, 'a ")" closes no variation')

    def _read_tag(self, line: Line, at: int) -> Generator[PgnGame, None, int]:
        tag = parse_tag(line.text, at)
        # Among moves, brackets are more often a note than a broken tag, and must not cut the game.
        is_note = self._in_movetext() and not (tag and (tag.is_sound or tag.name in ROSTER))
        if not is_note and self._game and self._is_over(tag.name if tag else ""):
            yield from self.finish()
        if tag and tag.is_sound:
            self._has_sound_tag = True
        else:
            problem = f'{quote(line.text[at : at + 99])} is not a tag such as [Event "name"]'
            self._broken_tag = line.error(problem)
            if not tag or is_note or tag.name in NEEDED:
                self._fault(line, problem)
        if tag and not is_note:
            self._current(line).tags[tag.name] = line.with_text(tag.value)
        return tag.end if tag else line.text.find("]", at) + 1 or len(line.text)

    def _is_over(self, next_tag: str) -> bool:
        """Whether a tag begins a new game. After a game of tags alone, only a repeated one does."""
        if self._has_result or self._in_movetext():
            return True
        is_repeated = self._game is not None and next_tag in self._game.tags
        return is_repeated and (self._after_blank or next_tag in ("event", "fen"))

    def _read_main_line(self, line: Line, token: re.Match[str]) -> Iterator[PgnGame]:
        kind, word = token.lastgroup, token[0].strip()
        if kind == "zeros":
            word = "0-0-0" if token["long"] else ZEROS
        elif kind == "null":
            word = SKIP
        if kind == "result" or self._is_result(word):
            self._current(line)
            self._has_result, self._ends_in_zeros = True, False
        elif kind != "number":
            yield from self._read_move(line, word)
        elif token["digits"]:
            yield from self._read_number(line, token)
        self._after_number = kind == "number"

    def _is_result(self, word: str) -> bool:
        """A word is the result if the Result tag says the same, as with "1-0ff"."""
        if word in (ZEROS, SKIP):
            return self._has_result
        return self._game is not None and word == self._game.tag("result").text

    def _read_move(self, line: Line, word: str) -> Iterator[PgnGame]:
        if self._game and self._has_result:
            # Move 1 would have begun a new game, so a number here is a later one.
            is_numbered = self._after_number and self._number is not None
            if is_numbered or (self._game.tags and not self._after_blank):
                self._fault(line, f"{quote(word)} follows the result of the game")
                self._has_result = False
            else:
                yield from self.finish()
        self._current(line).moves.append(line.with_text(_without_evaluation(word)))
        self._ends_in_zeros = word == ZEROS and not self._after_number

    def _read_number(self, line: Line, token: re.Match[str]) -> Iterator[PgnGame]:
        number, game = int(token["digits"][:9]), self._game
        if game and self._has_result:
            if number <= 1 or not (game.tags or self._number is not None):
                yield from self.finish()
        elif game and game.moves and self._starts_again(number, token[0]):
            if not game.tags:
                yield from self.finish()
            elif token.start() == 0 and "fen" not in game.tags:
                self._warn(line, "the numbers start again, but with no result this is one game")
        self._number = number

    def _starts_again(self, number: int, written: str) -> bool:
        last = 1 if self._number is None else self._number
        return written.count(".") == 1 and number <= min(last, 1)

    def _settle_zeros(self, game: PgnGame) -> None:
        """Take a last "0-0" as the result, if the Result tag confirms the double forfeit."""
        if _DOUBLE_FORFEIT.fullmatch(game.tag("result").text.strip()):
            if self._ends_in_zeros:
                game.moves.pop()
            game.doubtful = len(list(takewhile(lambda m: m.text == ZEROS, reversed(game.moves))))


def _without_evaluation(word: str) -> str:
    """`Nf3` for `Nf3+/-`. Dashes alone are no evaluation, as "O-O-" may be a slip for "O-O-O"."""
    move = word.rstrip(_SIGNS)
    signs = word[len(move) :]
    return move if move and signs.strip("+#!?") and signs.strip("-") else word
