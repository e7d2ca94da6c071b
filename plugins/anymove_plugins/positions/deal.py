"""Dealing out squares, so that every way to place some men is equally likely.

Pawns are dealt first: wherever they fall, the other men have as many squares to choose from.
"""

from math import perm

from anymove import Rng

PAWN_SQUARES = tuple(range(8, 56))
BACK_RANKS = (*range(8), *range(56, 64))


def deal(free: list[int], count: int, rng: Rng) -> list[int]:
    """Take `count` squares out of `free`. One large draw is much quicker than one for each."""
    number = rng.below(perm(len(free), count))
    squares = []
    for left in range(len(free), len(free) - count, -1):
        squares.append(free.pop(number % left))
        number //= left
    return squares
