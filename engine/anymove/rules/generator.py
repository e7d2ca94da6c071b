"""What a plugin offers for one piece type."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from anymove.board.piece import Color
from anymove.board.ray import Ray

if TYPE_CHECKING:
    from anymove.rules.position import Position


class MoveGenerator(NamedTuple):
    """A named way to move, given in exactly one of two forms.

    `rays(square, color)` yields `Ray`s. It is asked once for each square and colour.
    `targets(position, square)` yields the squares that the man on `square` may go to, checks
    aside. It is asked in every position, always for a man of the side to move.

    >>> from anymove import walk
    >>> lance = MoveGenerator("lance", rays=lambda square, color: [Ray(walk(square, (0, 1)))])
    """

    name: str
    rays: Callable[[int, Color], Iterable[Ray]] | None = None
    targets: Callable[[Position, int], Iterable[int]] | None = None
