"""A way for a piece to move, as a plugin offers it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from anymove.board.piece import Color
from anymove.board.ray import Ray
from anymove.rules.position import Position

# What comes before Betza notation, wherever it stands for the name of a move generator.
BETZA = "betza:"


class MoveGenerator(NamedTuple):
    """A named way to move, given in exactly one of two forms, with a one-line `description`.

    `rays(square, color)` yields `Ray`s. It is asked once for each square and colour.
    `targets(position, square)` yields the squares that the man on `square` may go to, checks
    aside. It is always asked about a man of the side to move.

    >>> from anymove import walk
    >>> lance = MoveGenerator("lance", rays=lambda square, color: [Ray(walk(square, (0, 1)))])
    """

    name: str
    rays: Callable[[int, Color], Iterable[Ray]] | None = None
    targets: Callable[[Position, int], Iterable[int]] | None = None
    description: str = ""


def betza(text: str, name: str | None = None, *, description: str = "") -> MoveGenerator:
    """The generator that Betza notation describes. Raises `NotationError`.

    >>> from anymove import load_rules
    >>> load_rules(pieces={"knight": betza("WAD")}).position().san("b1d3")
    'Nd3'
    """
    from anymove.notation.betza import BetzaRays

    rays = BetzaRays(text)
    return MoveGenerator(name or BETZA + text, rays, description=description or rays.description)
