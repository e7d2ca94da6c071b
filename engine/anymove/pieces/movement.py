"""How a piece moves, in the form that the tables are built from."""

from collections.abc import Callable
from typing import Any, NamedTuple

from anymove.board.piece import Color


class Track(NamedTuple):
    """A ray that has been checked: distinct squares of the board, none of them its origin."""

    squares: tuple[int, ...]
    quiet: bool
    capture: bool


# Gives the bitboard of targets of the man on a square, in a `rules.state.State`.
Ask = Callable[[Any, int], int]


class Movement(NamedTuple):
    """A move generator held to its contract. It has `tracks` if it gave rays, and else `ask`.

    `identity` is equal for two loads of one generator, but not for two generators of one name.
    """

    name: str
    identity: object
    tracks: Callable[[int, Color], tuple[Track, ...]] | None = None
    ask: Ask | None = None
