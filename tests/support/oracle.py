"""Holding anymove to python-chess, through the code of `anymove check`."""

from math import sqrt

from anymove.testing.case import case_of
from anymove.testing.comparisons.oracle import OracleComparison


def assert_line_agrees(position, moves=()):
    """Moves, FEN, SAN, check, outcome and claim, at every ply."""
    rules = position.rules
    case = case_of(position, tuple(map(str, moves)))
    assert OracleComparison(rules).examine(rules, case) == []


def assert_share(count, total, share):
    """A sample is within four standard deviations of what it should be."""
    assert abs(count - total * share) <= 4 * sqrt(total * share * (1 - share))


def assert_uniform(counts, cells):
    """Pearson's statistic is within five standard deviations of its mean."""
    expected = counts.total() / cells
    statistic = sum((n - expected) ** 2 / expected for n in counts.values())
    statistic += (cells - len(counts)) * expected
    assert len(counts) <= cells
    assert abs(statistic - (cells - 1)) <= 5 * sqrt(2 * (cells - 1))
