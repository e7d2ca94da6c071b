"""The words in which a plugin describes a piece's geometry."""

from collections.abc import Iterable
from typing import NamedTuple

from anymove.board.shape.board import CURRENT


class Ray(NamedTuple):
    """Squares in the order a piece meets them, on a straight path or a bent one.

    The piece may stop on each up to the first that is occupied: on an empty one if `quiet`,
    on an enemy if `capture`. The ray is open only while the squares of `gate` are empty.
    With `hop`, it begins behind the first man on it, and goes at most `beyond` squares further.
    An `initial` ray exists only from the squares from which pawns make their double step.

    >>> Ray(walk(12, (0, 1), limit=2), capture=False).squares
    (20, 28)
    >>> mao_leap, cannon_shot = Ray([17], gate=[8]), Ray(walk(0, (0, 1)), quiet=False, hop=True)
    """

    squares: Iterable[int]
    quiet: bool = True
    capture: bool = True
    gate: Iterable[int] = ()
    hop: bool = False
    beyond: int | None = None
    initial: bool = False


def walk(square: int, step: tuple[int, int], limit: int | None = None) -> tuple[int, ...]:
    """The squares met by repeating a step of (files, ranks), up to the edge or `limit` steps.

    The board is that of the rules that are calling the plugin. A missing square is an edge.

    >>> walk(0, (1, 2))
    (17, 34, 51)
    """
    files, ranks = step
    return CURRENT.get().walk(square, files, ranks, limit)
