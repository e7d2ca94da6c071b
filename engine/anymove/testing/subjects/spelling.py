"""A subject's dialect. A check works in anymove's own, and respells what it sends and reports."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from anymove.board.errors import OptionError
from anymove.board.move import parse_uci
from anymove.board.shape.board import USUAL, Board
from anymove.notation.dialects import UCI, WORD, Dialect, dialect_named
from anymove.rules.rules import Rules
from anymove.testing.subjects.move_text import MOVE

# What `quote_lines` has not quoted from the subject.
_OUR_LINE = re.compile(r"^(?!  \| ).+", re.MULTILINE)


class Spelling(NamedTuple):
    dialect: Dialect
    board: Board

    def write(self, text: str) -> str:
        """A question, with its moves and FENs as the subject spells them."""
        if not self.dialect.form:
            return text
        return self.dialect.write_fens(WORD.sub(lambda word: self._write(word[0]), text))

    def read(self, text: str) -> str:
        """An answer, with its moves and FENs as anymove spells them."""
        if not self.dialect.form:
            return text
        return WORD.sub(lambda word: self._read(word[0]), self.dialect.read_fens(text))

    def say(self, text: str) -> str:
        """Like `write`, for sentences, which also name squares and sides."""
        return _OUR_LINE.sub(lambda line: self.dialect.say(self.board, self.write(line[0])), text)

    @contextmanager
    def errors(self) -> Iterator[None]:
        """An error that names a question names it as it was put."""
        try:
            yield
        except OptionError as error:
            error.args = (self.say(str(error)),)
            raise

    def _write(self, word: str) -> str:
        return self.dialect.write_move(self.board, word) if parse_uci(word) else word

    def _read(self, word: str) -> str:
        for text in word, word.lower():  # ICCS has capitals, and so has a drop.
            if (ours := self.dialect.read_move(self.board, text)) != text and MOVE.fullmatch(ours):
                return ours
        return word


PLAIN = Spelling(UCI, USUAL)


def spelling_of(rules: Rules, protocol: Dialect = UCI) -> Spelling:
    """An engine that is greeted with `uci` may still count ranks from 0, if the user says so."""
    return Spelling(dialect_named(rules.dialect) if protocol is UCI else protocol, rules.board)
