"""A FEN as people paste it: from an address bar, a chat message or a PGN tag."""

import re
from collections.abc import Callable

from anymove.board.errors import NotationError, quote
from anymove.board.limits import MAX_RECORD_BYTES
from anymove.notation.lines import PADDING

_CLEAN = re.compile(r"[A-Za-z0-9+*~]++/[^\s_%]++ [wb] [^\s;]++ [^\s;]")
_WRAPPERS = re.compile(
    r"""`++(?:(?:fen|text)\s)?([^`]*+)`++
      | \[\s*+FEN\s*+["“]([^"”]*+)["”]\s*+\]
      | ["“]([^"”]*+)["”] | ['\u2018]([^'\u2019]*+)['\u2019] | <([^>]*+)>
      | (?:position\s++|fen[\s:=]++)(.*)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_MOST_WRAPPERS = 4
_ADDRESS = re.compile(r"https?://|(?:\w++\.)++(?:org|com)/", re.IGNORECASE)
_FEN_IN_QUERY = re.compile(r"[?&]fen=([^&#]+)")
# The variants are listed, since "standard" has eight letters and so could be a rank.
_FEN_IN_PATH = re.compile(
    r"/(?:analysis|editor)/(?:(?:standard|chess960|fromPosition|crazyhouse|threeCheck|antichess"
    r"|atomic|horde|kingOfTheHill|racingKings)/)?+(?!pgn/)([^?#]+)",
    re.IGNORECASE,
)
_LONG_DASH = re.compile(r"(?<= )[\u2013\u2014\u2212](?![^\s;])")
_STARTPOS = re.compile(r"startpos(?![^\s;])", re.IGNORECASE)
_SHORT = re.compile(r"((?:[^\s/;]++/){7}[^\s;]++)(?:\s++([wbWB]))?\s*+(;.*)?")


def tidy_fen(text: str, start: str, warn: Callable[[str], None]) -> str:
    """The plain FEN that pasted text stands for. Other text is left for the parser to judge.

    >>> tidy_fen("https://lichess.org/editor/4k3/8/8/8/8/8/8/4K3_b", "", print)
    '4k3/8/8/8/8/8/8/4K3 b - -'
    """
    if (text.isascii() and _CLEAN.match(text)) or len(text) > MAX_RECORD_BYTES:
        return text
    text = _unwrapped(text)
    if _ADDRESS.match(text):
        if not (found := _FEN_IN_QUERY.search(text) or _FEN_IN_PATH.search(text)):
            raise NotationError(f"the address {quote(text)} holds no FEN")
        text = found[1]
    text = _LONG_DASH.sub("-", _decoded(text))
    if word := _STARTPOS.match(text):
        return start + text[word.end() :]
    if short := _SHORT.fullmatch(text):
        board, side, operations = short.groups("")
        if not side:
            warn("the FEN gives only the board, so White is taken to be on move")
        return f"{board} {side or 'w'} - -{operations}"
    return text


def _unwrapped(text: str) -> str:
    for _ in range(_MOST_WRAPPERS):
        text = text.strip(PADDING)
        if not (wrapped := _WRAPPERS.fullmatch(text)):
            break
        text = "".join(wrapped.groups(""))
    return text


def _decoded(text: str) -> str:
    """Undo what an address does to spaces. Only the first word, since EPD may follow it."""
    from urllib.parse import unquote

    first, space, rest = text.partition(" ")
    # A plus is a space only where it stands before the side to move: check counters have one too.
    if re.search(r"\+[wb](?:\+|$)", first):
        first = first.replace("+", " ")
    first = unquote(first)
    return (first.replace("_", " ") + space + rest).strip() if "/" in first else text
