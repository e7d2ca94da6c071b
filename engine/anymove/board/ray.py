"""The words in which a plugin describes a piece's geometry."""

from collections.abc import Iterable
from functools import lru_cache
from operator import index
from typing import NamedTuple, Self

from anymove.board.extras import Extras


class _RayFields(NamedTuple):
    squares: Iterable[int]
    quiet: bool = True
    capture: bool = True


class Ray(Extras, _RayFields):
    """Squares in the order a piece meets them, on a straight path or a bent one.

    The piece may stop on each up to the first that is occupied: on an empty one if `quiet`,
    on an enemy if `capture`. The ray is open only while the squares of `gate` are empty.
    With `hop`, it begins behind the first man on it, and goes at most `beyond` squares further.

    >>> Ray(walk(12, (0, 1), limit=2), capture=False)
    Ray(squares=(20, 28), quiet=True, capture=False)
    >>> mao_leap, cannon_shot = Ray([17], gate=[8]), Ray(walk(0, (0, 1)), quiet=False, hop=True)
    """

    gate: Iterable[int] = ()
    hop: bool = False
    beyond: int | None = None

    def __new__(
        cls,
        squares: Iterable[int],
        quiet: bool = True,
        capture: bool = True,
        *,
        gate: Iterable[int] = (),
        hop: bool = False,
        beyond: int | None = None,
    ) -> Self:
        ray = tuple.__new__(cls, (squares, quiet, capture))
        if hop or beyond is not None or gate is not cls.gate:
            ray._with(gate=tuple(gate), hop=hop, beyond=beyond)
        return ray


def walk(square: int, step: tuple[int, int], limit: int | None = None) -> tuple[int, ...]:
    """The squares met by repeating a step of (files, ranks), up to the edge or `limit` steps.

    >>> walk(0, (1, 2))
    (17, 34, 51)
    """
    files, ranks = step
    return _walk(square, files, ranks, limit)


@lru_cache(maxsize=16_384)  # A function-form generator takes the same walks in every position.
def _walk(square: int, files: int, ranks: int, limit: int | None) -> tuple[int, ...]:
    if not files and not ranks:
        raise ValueError("a step of (0, 0) goes nowhere")
    if not 0 <= square < 64:
        raise ValueError(f"{square} is not a square from 0 to 63")
    rank, file = divmod(index(square), 8)
    squares = []
    for _ in range(7 if limit is None else limit):
        file += files
        rank += ranks
        if not (0 <= file < 8 and 0 <= rank < 8):
            break
        squares.append(index(8 * rank + file))
    return tuple(squares)
