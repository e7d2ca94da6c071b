"""A subject's own spellings of moves, which are no faults."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from anymove.board.errors import MoveError
from anymove.board.square import SQUARE_NAMES
from anymove.rules.position import Position


def respell(position: Position, listed: Sequence[str], legal: Iterable[str]) -> list[str]:
    """Take castling as e1g1, e1h1 or O-O for the same move, unless it is listed in two ways."""
    unlisted = set(legal).difference(listed)
    respelt = list(listed)
    for index, text in enumerate(listed):
        if text.startswith("O-O"):
            respelt[index] = _castling(position, text)
        elif unlisted and len(text) == 4 and text[1] == text[3] and text[1] in "18":
            with suppress(MoveError):
                if (ours := str(position.parse_move(text))) in unlisted:
                    respelt[index] = ours
    return respelt


def _castling(position: Position, text: str) -> str:
    with suppress(MoveError):
        return str(position.parse_move(text))
    for king in position.royal_squares(position.turn):
        return SQUARE_NAMES[king] + ("g" if text == "O-O" else "c") + SQUARE_NAMES[king][1]
    return text


def missing_and_extra(
    listed: Iterable[str], legal: Iterable[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A move that is listed twice is extra."""
    theirs, ours = Counter(listed), Counter(iter(legal))
    return tuple(sorted(ours - theirs)), tuple(sorted(theirs - ours))
