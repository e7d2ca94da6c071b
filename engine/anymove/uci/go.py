"""The arguments of `go`, and how long a pause they leave room for."""

from typing import NamedTuple

_FLAGS = frozenset(["ponder", "infinite"])
_NUMBERS = frozenset(
    ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate", "perft"]
)
# A random game is long: 600 plies is common, and each reply takes a moment even with no pause.
_SHARE_OF_CLOCK = 30
_RESERVE_MS = 1500


class Go(NamedTuple):
    """`values` holds each keyword that was given, with the word after it if it takes one."""

    values: dict[str, str]
    searchmoves: list[str]

    def number(self, keyword: str) -> int | None:
        text = self.values.get(keyword, "")
        whole = text.partition(".")[0]
        digits = whole.removeprefix("-")
        return int(whole[:18]) if digits.isascii() and digits.isdigit() else None


def parse_go(arguments: str) -> Go:
    go = Go({}, [])
    keyword = None
    for word in arguments.split():
        if word in _NUMBERS or word in _FLAGS or word == "searchmoves":
            keyword = word
            go.values[word] = ""
        elif keyword == "searchmoves":
            go.searchmoves.append(word)
        elif keyword in _NUMBERS:
            go.values[keyword] = word
            keyword = None
    return go


def pause_ms(go: Go, white: bool, delay: int, overhead: int) -> float:
    """As much of `delay` as can be had without ever losing on time."""
    pause: float = delay
    if (movetime := go.number("movetime")) is not None:
        pause = min(pause, movetime - overhead)
    if (clock := go.number("wtime" if white else "btime")) is not None:
        increment = max(go.number("winc" if white else "binc") or 0, 0)
        spare = clock - overhead
        pause = min(pause, spare / 2, max(spare - _RESERVE_MS, 0) / _SHARE_OF_CLOCK + increment / 2)
    return max(pause, 0)
