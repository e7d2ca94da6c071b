"""Estimates with their 95% intervals. Plies are not independent, so the unit is a game."""

from math import hypot, inf, sqrt
from typing import TypedDict

_Z = 1.959964


class Estimate(TypedDict):
    """None where the games say nothing: there is no mean of no men, and no spread of one game."""

    mean: float | None
    low: float | None
    high: float | None


class Ratio:
    """One count over another, each summed over games. Whole numbers keep it exact in any order."""

    def __init__(self) -> None:
        self._games = self._x = self._y = self._xx = self._xy = self._yy = 0

    def add(self, x: int, y: int) -> None:
        self._games += y > 0
        self._x += x
        self._y += y
        self._xx += x * x
        self._xy += x * y
        self._yy += y * y

    def estimate(self, most: float = inf) -> Estimate:
        """By the delta method, which for y = 1 is the usual interval of a mean."""
        x, y, freedom = self._x, self._y, self._games - 1
        if freedom < 1:
            return Estimate(mean=x / y if y else None, low=None, high=None)
        residuals = self._xx * y * y - 2 * self._xy * x * y + self._yy * x * x
        margin = _student(freedom) * sqrt(residuals * self._games / freedom) / (y * y)
        return Estimate(mean=x / y, low=max(x / y - margin, 0), high=min(x / y + margin, most))


def share(count: int, total: int, halves: int = 0) -> Estimate:
    """Wilson's interval, which holds up for rare events. `halves` more games count half each."""
    points = count + halves / 2
    centre, scale = points + _Z**2 / 2, total + _Z**2
    margin = _Z * sqrt(points * (total - points) / total - halves / 4 + _Z**2 / 4)
    low, high = (centre - margin) / scale, (centre + margin) / scale
    mean = points / total
    return Estimate(mean=mean, low=max(min(low, mean), 0), high=min(max(high, mean), 1))


def differ(one: Estimate, other: Estimate) -> bool:
    """Whether the 95% interval of their difference leaves out 0, by Newcombe's method."""
    lower, upper = sorted([one, other], key=lambda each: each["mean"] or 0)
    a, a_high, b, b_low = lower["mean"], lower["high"], upper["mean"], upper["low"]
    if a is None or a_high is None or b is None or b_low is None:
        return False
    return b - a > hypot(a_high - a, b - b_low)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t. From 3 degrees of freedom, the series is within 4%."""
    if freedom < 3:
        return (12.706, 4.303)[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
