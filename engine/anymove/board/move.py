"""A move, as UCI spells it."""

from __future__ import annotations

import re
from functools import lru_cache, partial
from typing import Any, NamedTuple

from anymove.board.errors import show
from anymove.board.shape.square import SQUARE_NAMES, SQUARES_BY_NAME, is_square

_SQUARE = "([a-p](?:1[0-6]|[1-9]))"
_UCI = re.compile(f"(?:([A-Za-z])@|{_SQUARE}){_SQUARE}([-+A-Za-z])?")


class _MoveFields(NamedTuple):
    origin: int
    destination: int
    promotion: str | None = None


class Move(_MoveFields):
    """Two squares, and the lower-case letter or "+" of a promotion. As text it is UCI.

    A move with a `drop` puts that letter from the pocket on its square, which is its origin too.

    >>> str(Move(52, 60, "q")), str(Move(28, 28, drop="n"))
    ('e7e8q', 'N@e4')
    """

    __slots__ = ()
    drop: str | None = None

    def __new__(
        cls, origin: int, destination: int, promotion: str | None = None, *, drop: str | None = None
    ) -> Move:
        if drop is None:
            return tuple.__new__(Move if cls is _Drop else cls, (origin, destination, promotion))
        move = tuple.__new__(_Drop, (origin, destination, promotion))
        vars(move)["drop"] = drop
        return move

    def _replace(self, **changes: Any) -> Move:
        drop = changes.pop("drop", self.drop)
        return type(self)(*super()._replace(**changes), drop=drop)

    def __str__(self) -> str:
        return SQUARE_NAMES[self[0]] + SQUARE_NAMES[self[1]] + (self[2] or "")


class _Drop(Move):
    """A class of its own, so that every other move stays as light as a plain tuple."""

    __hash__ = Move.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Drop) and (*self, self.drop) == (*other, other.drop)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a move cannot be changed; use _replace")

    def __str__(self) -> str:
        return f"{str(self.drop).upper()}@{SQUARE_NAMES[self[1]]}"

    def __repr__(self) -> str:
        return f"Move({self.origin}, {self.destination}, drop={self.drop!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Move, drop=self.drop), tuple(self)


@lru_cache(maxsize=4096, typed=True)  # Building one takes ten times as long as any other move.
def drop_of(letter: str, square: int) -> Move:
    return Move(square, square, drop=letter)


def parse_uci(text: str) -> Move | None:
    """The move that UCI text spells, legal or not; None if it is other text."""
    origin, destination = SQUARES_BY_NAME.get(text[:2]), SQUARES_BY_NAME.get(text[2:])
    if origin is not None and destination is not None:
        return Move(origin, destination)
    if not (match := _UCI.fullmatch(text)):
        return None
    drop, first, second, promotion = match.groups()
    origin, destination = SQUARES_BY_NAME[first or second], SQUARES_BY_NAME[second]
    if drop:
        return None if promotion else drop_of(drop.lower(), destination)
    return Move(origin, destination, promotion and promotion.lower())


def spell_safely(move: object) -> str:
    """UCI text for a move that someone else built, or else whatever it is."""
    if isinstance(move, Move) and is_square(move.origin) and is_square(move.destination):
        return str(Move(*move[:2], drop=move.drop)) + str(move.promotion or "")
    return show(move)
