"""The leaps that one term of Betza's notation stands for, and the same in a player's words."""

from collections.abc import Sequence
from typing import NamedTuple

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
_WAYS = {1: "forward", 0: "sideways", -1: "backward"}
# By how often a leap may be repeated: the words for a step, and for a longer leap.
_MOTIONS = {
    1: ("Steps one square {way}", "Leaps {far} squares {way}"),
    None: ("Slides {way}", "Leaps {far} squares {way}, and on in the same line"),
}
_LIMITED_MOTION = (
    "Slides up to {limit} squares {way}",
    "Leaps {far} squares {way}, up to {limit} times in a line",
)
_CLAUSES = {
    "n": "if nothing is in its way",
    "p": "only beyond a man that it hops over",
    "g": "only to the square just beyond a man that it hops over",
    "i": "only from its starting rank",
    "m": "without capturing",
    "c": "only to capture",
}


class Leap(NamedTuple):
    """One direction of one term, as White sees it."""

    step: tuple[int, int]
    limit: int | None
    modifiers: str


def in_words(leaps: Sequence[Leap]) -> str:
    """One sentence for the leaps of one term.

    >>> in_words([Leap((-1, 1), 1, "c"), Leap((1, 1), 1, "c")])
    'Steps one square diagonally forward, only to capture.'
    """
    steps = {leap.step for leap in leaps}
    _, limit, modifiers = leaps[0]
    if "g" in modifiers:
        limit = None
    if {"m", "c"} <= set(modifiers):
        modifiers = modifiers.replace("m", "").replace("c", "")
    shapes = {(max(abs(x), abs(y)), min(abs(x), abs(y))) for x, y in steps}
    far, across = max(shapes)
    ways = _ways(steps, shapes)
    if len(shapes) > 1:
        way = "straight or diagonally" if ways else "in any direction"
    elif across in (0, far):
        way = "diagonally" if across else "straight"
    else:
        way = f"one way and {_NUMBERS[across]} across"
    step, leap = _MOTIONS.get(limit, _LIMITED_MOTION)
    motion = step if far == 1 else leap
    motion = motion.format(way=way + ways, far=_NUMBERS[far], limit=_NUMBERS[limit or 0])
    return ", ".join([motion, *(_CLAUSES[each] for each in _CLAUSES if each in modifiers)]) + "."


def _ways(steps: set[tuple[int, int]], shapes: set[tuple[int, int]]) -> str:
    """Which of all the directions these steps are, if they are only some."""
    turned = {step for far, across in shapes for step in ((far, across), (across, far))}
    every = {(x * i, y * j) for x, y in turned for i in (1, -1) for j in (1, -1)}
    if steps == every:
        return ""
    signs = {(y > 0) - (y < 0) for _, y in steps}
    if steps == {(x, y) for x, y in every if (y > 0) - (y < 0) in signs}:
        return " " + " or ".join(name for sign, name in _WAYS.items() if sign in signs)
    return f" (to {' or '.join(_offset(*step) for step in sorted(steps))})"


def _offset(files: int, ranks: int) -> str:
    parts = (ranks, "forward", "back"), (files, "right", "left")
    return " ".join(f"{abs(n)} {ahead if n > 0 else behind}" for n, ahead, behind in parts if n)
