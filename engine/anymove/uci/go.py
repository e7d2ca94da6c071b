"""The arguments of `go`, and how long a pause they leave room for."""

from typing import NamedTuple

_FLAGS = frozenset(["ponder", "infinite"])
_NUMBERS = frozenset(
    ["wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate", "perft"]
) | {"byoyomi", "time", "increment", "opptime", "oppincrement", "oppmovestogo"}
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


def pause_ms(go: Go, clock_words: str, unit: int, delay: int, overhead: int) -> float:
    """As much of `delay` as can be had without losing on time. `unit` is the clock's, in ms."""
    pause: float = delay
    if (movetime := go.number("movetime")) is not None:
        pause = min(pause, movetime - overhead)
    clock, increment, byoyomi = map(go.number, [*clock_words.split(), "byoyomi"])
    if clock is not None or byoyomi is not None:
        spare = unit * (clock or 0) - overhead
        share = max(spare - _RESERVE_MS, 0) / _SHARE_OF_CLOCK + unit * max(increment or 0, 0) / 2
        pause = min(pause, max(min(spare / 2, share), (byoyomi or 0) - overhead))
    return max(pause, 0)
