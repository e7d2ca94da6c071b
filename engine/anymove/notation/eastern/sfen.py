"""SFEN, the FEN of USI: "b" moves first, the pockets are counted, and so are plies."""

import re
from collections import Counter

# Only some variants need these, so they are compiled when they are first used.
_BOARD = r"(?<![\w+/])([A-Za-z0-9+]++(?:/[A-Za-z0-9+]++)++)"
SFEN = rf"{_BOARD}\s++([bw])\s++(-|(?:[0-9]{{0,2}}[A-Za-z]){{1,64}}+)(?:\s++([0-9]{{1,9}}))?+"
SFEN += r'(?![^\s;"]|\s++-)'
_FEN = rf"{_BOARD}(?:\[([A-Za-z]*+)-?\])? ([wb]) - (?:- [0-9]++ )?([0-9]++)(?!\+)"
_OTHER_SIDE = {"w": "b", "b": "w"}


def to_sfen(text: str) -> str:
    """Each FEN in a text as an SFEN. One with more than that can hold, such as counters, stays.

    >>> to_sfen("2k/3/K2[PPs] b - 3")
    '2k/3/K2 w 2Ps 6'
    """

    def sfen(fen: re.Match[str]) -> str:
        board, pockets, turn, number = fen.groups("")
        held = Counter(pockets or "-").items()
        hands = "".join(f"{count if count > 1 else ''}{symbol}" for symbol, count in held)
        return f"{board} {_OTHER_SIDE[turn]} {hands} {2 * int(number) - (turn == 'w')}"

    return re.sub(_FEN, sfen, text)


def from_sfen(text: str) -> str:
    """Each SFEN in a text as a FEN."""

    def fen(sfen: re.Match[str]) -> str:
        board, side, hands, ply = sfen.groups("1")
        counted = re.findall("([0-9]*)([A-Za-z])", hands)
        held = "".join(symbol * int(count or 1) for count, symbol in counted)
        pockets = f"[{held}]" if held else ""
        return f"{board}{pockets} {_OTHER_SIDE[side]} - - 0 {(int(ply) + 1) // 2}"

    return re.sub(SFEN, fen, text)
