"""The random source. It is our own so that a seed means the same on every Python and platform."""

import os
from collections.abc import MutableSequence, Sequence
from operator import index
from typing import Any, TypeVar

T = TypeVar("T")

# SplitMix64, by Steele, Lea and Flood.
GAMMA = 0x9E37_79B9_7F4A_7C15
MIX_A = 0xBF58_476D_1CE4_E5B9
MIX_B = 0x94D0_49BB_1331_11EB
_MASK = (1 << 64) - 1


def mix(state: int) -> int:
    state = (state ^ state >> 30) * MIX_A & _MASK
    state = (state ^ state >> 27) * MIX_B & _MASK
    return state ^ state >> 31


def derive_seed(seed: int, index: int) -> int:
    """The seed of item `index` of a batch, found without drawing the items before it."""
    return mix(mix(seed + GAMMA & _MASK) + (index + 1) * GAMMA & _MASK)


def fresh_seed() -> int:
    """A seed for a run that was given none, short enough to type and never 0."""
    return int.from_bytes(os.urandom(4)) % 0x7FFF_FFFF + 1


class Rng:
    """A seeded stream of unbiased choices.

    >>> Rng(7).below(100) == Rng(7).below(100)
    True
    """

    __slots__ = ("_state", "_words")

    def __init__(self, seed: int) -> None:
        self._state = index(seed) & _MASK
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`, each equally likely, however large `bound` is."""
        words = self._words
        # What the loop below comes to for nearly every choice of a move.
        if words and type(bound) is int and 0 < bound <= 0x10000 - words[-1]:
            return words.pop() % bound
        if (bound := index(bound)) < 1:
            raise ValueError("there is nothing to choose from")
        while True:
            value, span = words.pop() if words else self._refill(), 0x10000
            while span < bound:
                value, span = value << 16 | (words.pop() if words else self._refill()), span << 16
            # The last, incomplete run of `bound` values would favour small results.
            if value < span - span % bound:
                return value % bound

    def choice(self, sequence: Sequence[T]) -> T:
        """One item, each equally likely. No other item is looked at."""
        return sequence[self.below(len(sequence))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        """Reorder in place, each order equally likely."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def _refill(self) -> int:
        """Each output is four 16-bit words, lowest first: a choice of move needs only one."""
        self._state = self._state + GAMMA & _MASK
        output = mix(self._state)
        self._words += output >> 48, output >> 32 & 0xFFFF, output >> 16 & 0xFFFF
        return output & 0xFFFF


def tell(rng: Rng) -> tuple[int, int]:
    """A seed, and how many words of its stream to pass over, to go on as `rng` would."""
    return rng._state - GAMMA & _MASK, 4 - len(rng._words)


def seek(rng: Rng, seed: int, drawn: int) -> None:
    """Put `rng` where the stream of `seed` is after `drawn` words."""
    outputs, words = divmod(drawn, 4)
    rng._state = seed + outputs * GAMMA & _MASK
    rng._words.clear()
    if words:
        rng._refill()
        del rng._words[4 - words :]
