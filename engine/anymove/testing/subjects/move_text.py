"""A move as other programs print it: e2e4, but also E2E4, e2-e4, Ng1xf3, a7a8=Q, n@e4 or O-O."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from anymove.board.errors import MoveError
from anymove.board.limits import MAX_SIDE
from anymove.board.move import Move, parse_uci
from anymove.board.piece import COLORS, Piece
from anymove.board.shape.square import FILE_NAMES, rank_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules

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
