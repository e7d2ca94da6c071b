"""How a subject spells moves: e2e4, but also E2E4, e2-e4, Ng1xf3, a7a8=Q, n@e4, O-O or a dialect.

A check works in anymove's own spelling, and respells what it sends and reports.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple

from anymove.board.errors import MoveError, OptionError
from anymove.board.limits import MAX_SIDE
from anymove.board.move import Move, parse_uci
from anymove.board.piece import COLORS, Piece
from anymove.board.shape.board import USUAL, Board
from anymove.board.shape.square import FILE_NAMES, rank_of
from anymove.notation.dialects import UCI, WORD, Dialect, dialect_named
from anymove.rules.position import Position
from anymove.rules.rules import Rules

# What `quote_lines` has not quoted from the subject.
_OUR_LINE = re.compile(r"^(?!  \| ).+", re.MULTILINE)
_SQUARE = f"[{FILE_NAMES}](?:{'|'.join(map(str, range(MAX_SIDE, 0, -1)))})"
MOVE = re.compile(
    r"(?<![a-z0-9@-])(?:"
    rf"(?:[kqrbnp]?(?P<origin>{_SQUARE})[-x]?|(?P<dropped>\+?[a-z])@)(?P<destination>{_SQUARE})"
    r"(?:[=/]?(?P<promotion>[a-z]|[-+](?=,))|\((?P<bracketed>[qrbn])\))?"
    # A second leg starts where the first ends, which tells it from a list with commas.
    rf"(?P<legs>,(?P=destination){_SQUARE}[a-z]?(?:,{_SQUARE}{_SQUARE}[a-z]?)*)?"
    r"|(?P<castling>O-O(?:-O)?|0-0(?:-0)?)"
    r")(?:(?P<sign>[-+])|#)?(?![a-z0-9])",
    re.IGNORECASE | re.ASCII,
)


class Spelling(NamedTuple):
    dialect: Dialect
    board: Board

    def write(self, text: str) -> str:
        """A question, with its moves and FENs as the subject spells them."""
        if not self.dialect.form:
            return text
        return self.dialect.write_fens(WORD.sub(lambda word: self._write(word[0]), text))

    def write_each(self, moves: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.write, moves))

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


def uci_of(match: re.Match[str]) -> str:
    """O-O, O-O-O and a last + or - stay, since only the position can tell their meaning."""
    parts = match.group("destination", "promotion", "bracketed", "legs")
    rest = "".join(filter(None, parts)).lower()
    if match["origin"]:
        sign = "" if match["promotion"] or match["bracketed"] else match["sign"] or ""
        return match["origin"].lower() + rest + sign
    if match["dropped"]:
        return f"{match['dropped'].upper()}@{rest}"
    return match["castling"].upper().replace("0", "O")


def respell(position: Position, listed: Sequence[str], legal: Iterable[str]) -> list[str]:
    """Take castling as e1g1, e1h1 or O-O for the same move, unless it is listed in two ways."""
    listed = [text.rstrip(_idle_signs(position.rules)) for text in listed]
    unlisted = set(legal).difference(listed)
    respelt = list(listed)
    for index, text in enumerate(listed):
        if text.startswith("O-O"):
            respelt[index] = _castling(position, text)
        elif unlisted and (move := parse_uci(text)) and _may_be_castling(move):
            with suppress(MoveError):
                if (ours := str(position.parse_move(text))) in unlisted:
                    respelt[index] = ours
    return respelt


@lru_cache(maxsize=4)
def _idle_signs(rules: Rules) -> str:
    """Those of + and - that are no promotion under these rules, and so mean nothing."""
    pieces = (Piece(color, letter) for color in COLORS for letter in rules.variant.pieces)
    return "".join({"+", "-"}.difference(*map(rules.promotions, pieces)))


def _may_be_castling(move: Move) -> bool:
    return not (move.promotion or move.drop) and rank_of(move.origin) == rank_of(move.destination)


def _castling(position: Position, text: str) -> str:
    with suppress(MoveError):
        return str(position.parse_move(text))
    for way in position.rules.castlings(position.turn):
        if (way.rook > way.king) == (text == "O-O"):
            return str(Move(way.king, way.king_to))
    return text


def missing_and_extra(
    listed: Iterable[str], legal: Iterable[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A move that is listed twice is extra."""
    theirs, ours = Counter(listed), Counter(iter(legal))
    return tuple(sorted(ours - theirs)), tuple(sorted(theirs - ours))
