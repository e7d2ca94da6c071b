"""A move as other programs print it: e2e4, but also E2E4, e2-e4, Ng1xf3, a7a8=Q, n@e4 or O-O."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from anymove.board.errors import MoveError
from anymove.board.move import Move
from anymove.rules.position import Position

MOVE = re.compile(
    r"(?<![a-z0-9@-])(?:"
    r"[kqrbnp]?(?P<origin>[a-h][1-8])[-x]?(?P<destination>[a-h][1-8])"
    r"(?:[=/]?(?P<promotion>[a-z])|\((?P<bracketed>[qrbn])\))?"
    r"|(?P<dropped>[a-z])@(?P<square>[a-h][1-8])"
    r"|(?P<castling>O-O(?:-O)?|0-0(?:-0)?)"
    r")[+#]?(?![a-z0-9])",
    re.IGNORECASE | re.ASCII,
)


def uci_of(match: re.Match[str]) -> str:
    """Castling stays O-O or O-O-O, since only the position can tell its squares."""
    if match["origin"]:
        promotion = match["promotion"] or match["bracketed"] or ""
        return f"{match['origin']}{match['destination']}{promotion}".lower()
    if match["dropped"]:
        return f"{match['dropped'].upper()}@{match['square'].lower()}"
    return match["castling"].upper().replace("0", "O")


def respell(position: Position, listed: Sequence[str], legal: Iterable[str]) -> list[str]:
    """Take castling as e1g1, e1h1 or O-O for the same move, unless it is listed in two ways."""
    unlisted = set(legal).difference(listed)
    respelt = list(listed)
    for index, text in enumerate(listed):
        if text.startswith("O-O"):
            respelt[index] = _castling(position, text)
        elif unlisted and len(text) == 4 and text[1] == text[3]:
            with suppress(MoveError):
                if (ours := str(position.parse_move(text))) in unlisted:
                    respelt[index] = ours
    return respelt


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
