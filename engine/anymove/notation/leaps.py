"""The leaps that one term of Betza's notation stands for, and the same in a player's words."""

from collections.abc import Sequence
from typing import NamedTuple

_NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
_WAYS = {1: "forward", 0: "sideways", -1: "backward"}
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
    way = "in any direction" if len(shapes) > 1 else "diagonally" if across else "straight"
    ways = _ways(steps, shapes)
    if ways and len(shapes) > 1:
        way = "straight or diagonally"
    most = f" up to {_NUMBERS[limit]}" if limit else ""
    if far == 1:
        motion = (
            f"Steps one square {way}" if limit == 1 else f"Slides{most and most + ' squares'} {way}"
        )
        clauses = [motion + ways]
    else:
        way = way if across in (0, far) else f"one way and {_NUMBERS[across]} across"
        clauses = [f"Leaps {_NUMBERS[far]} squares {way}{ways}"]
        if limit != 1:
            clauses.append(f"{most} times in a line".strip() if most else "and on in the same line")
    return ", ".join([*clauses, *(_CLAUSES[each] for each in _CLAUSES if each in modifiers)]) + "."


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
