"""Further legs, as a step holds them: in its last item, after any letter, as in "q,d4*"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.board.shape.square import SQUARE_NAMES, SQUARES_BY_NAME
from anymove.pieces.man import Choices

# In place of a leg's letter: it adds a wall, or it moves the one that there is.
NEW_WALL, MOVED_WALL = "*", "~"

Leg = tuple[int, str | None]

_LEG = re.compile(r",([a-p][0-9]+)([^,]?)")


@lru_cache(maxsize=4096)
def split_legs(choice: str | None) -> tuple[str | None, tuple[Leg, ...]]:
    """The first leg's letter, and each further leg's destination and letter."""
    found = _LEG.findall(choice or "")
    legs = tuple([(SQUARES_BY_NAME[name], letter or None) for name, letter in found])
    return (choice or "").partition(",")[0] or None, legs


def with_leg(choice: str | None, square: int, letter: str | None = None) -> str:
    return f"{choice or ''},{SQUARE_NAMES[square]}{letter or ''}"


def is_wall(letter: str | None) -> bool:
    return letter in (NEW_WALL, MOVED_WALL)


def promotion_in(choice: str | None) -> str | None:
    """The letter of the man's last leg."""
    first, legs = split_legs(choice)
    return [first, *(letter for _, letter in legs if not is_wall(letter))][-1]


class WallChoices(Sequence[str]):
    """Each of some choices with a wall on each of some squares, built only when it is asked for."""

    __slots__ = ("_letter", "_squares", "heads")

    def __init__(self, heads: Choices, squares: int, letter: str) -> None:
        self.heads, self._squares, self._letter = heads, squares, letter

    def __len__(self) -> int:
        return len(self.heads) * self._squares.bit_count()

    def __iter__(self) -> Iterator[str]:
        squares = [*squares_of(self._squares)]
        return (with_leg(head, at, self._letter) for head in self.heads for at in squares)

    def __getitem__(self, number: Any) -> Any:
        head, place = divmod(number, self._squares.bit_count())
        return with_leg(self.heads[head], [*squares_of(self._squares)][place], self._letter)

    def __contains__(self, choice: object) -> bool:
        head, _, last = str(choice).rpartition(",")
        square = SQUARES_BY_NAME.get(
            last.removesuffix(self._letter) if self._letter in last else ""
        )
        return (
            square is not None
            and bool(BIT[square] & self._squares)
            and (head or None) in self.heads
        )
