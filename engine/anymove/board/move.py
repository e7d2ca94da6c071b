"""A move, as UCI spells it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from anymove.board.errors import show
from anymove.board.limits import MAX_LEGS
from anymove.board.shape.square import SQUARE_NAMES, SQUARES_BY_NAME, is_square

NULL_MOVE = "0000"

_SQUARE = "([a-p](?:1[0-6]|[1-9]))"
_UCI = re.compile(rf"(?:(\+?[A-Za-z])@|{_SQUARE}){_SQUARE}([-+A-Za-z])?")


class _MoveFields(NamedTuple):
    origin: int
    destination: int
    promotion: str | None = None


class Move(_MoveFields):
    """Two squares, and the lower-case letter or "+" of a promotion. As text it is UCI.

    A move with a `drop` puts that letter from the pocket on its square, which is its origin too.
    A move may go on with further `legs`, each from where the last one ended.

    >>> str(Move(52, 60, "q")), str(Move(28, 28, drop="n")), str(Move(12, 28, legs=[Move(28, 45)]))
    ('e7e8q', 'N@e4', 'e2e4,e4f6')
    """

    __slots__ = ()
    drop: str | None = None
    legs: tuple[Move, ...] = ()

    def __new__(
        cls,
        origin: int,
        destination: int,
        promotion: str | None = None,
        *,
        drop: str | None = None,
        legs: Iterable[Move] = (),
    ) -> Move:
        if not (legs := tuple(legs)) and drop is None:
            return tuple.__new__(Move if cls is _Long else cls, (origin, destination, promotion))
        move = tuple.__new__(_Long, (origin, destination, promotion))
        vars(move).update(drop=drop, legs=legs)
        return move

    def _replace(self, **changes: Any) -> Move:
        more = {name: changes.pop(name, getattr(self, name)) for name in ("drop", "legs")}
        return type(self)(*super()._replace(**changes), **more)

    def __str__(self) -> str:
        return SQUARE_NAMES[self[0]] + SQUARE_NAMES[self[1]] + (self[2] or "")


class _Long(Move):
    """A class of its own, so that every other move stays as light as a plain tuple."""

    def __hash__(self) -> int:
        return hash((*self, *self.legs))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Long) and (*self, vars(self)) == (*other, vars(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a move cannot be changed; use _replace")

    def __str__(self) -> str:
        first = f"{self.drop.upper()}@{SQUARE_NAMES[self[1]]}" if self.drop else super().__str__()
        return ",".join([first, *map(str, self.legs)])

    def __repr__(self) -> str:
        more = "".join(f", {name}={value!r}" for name, value in vars(self).items() if value)
        return f"Move({self.origin}, {self.destination}, {self.promotion!r}{more})"

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Move, **vars(self)), tuple(self)


@lru_cache(maxsize=4096, typed=True)  # Building one takes ten times as long as any other move.
def drop_of(letter: str, square: int) -> Move:
    return Move(square, square, drop=letter)


def parse_uci(text: str) -> Move | None:
    """The move that UCI text spells, legal or not; None if it is other text."""
    origin, destination = SQUARES_BY_NAME.get(text[:2]), SQUARES_BY_NAME.get(text[2:])
    if origin is not None and destination is not None:
        return Move(origin, destination)
    if "," in text:
        first_leg, *others = map(parse_uci, text.split(",", MAX_LEGS)[:MAX_LEGS])
        legs = [leg for leg in others if leg and not leg.drop]
        is_whole = len(legs) == text.count(",")
        return first_leg._replace(legs=legs) if first_leg and is_whole else None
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
        first = str(Move(*move[:2], drop=move.drop and str(move.drop))) + str(move.promotion or "")
        return ",".join([first, *map(spell_safely, move.legs)])
    return show(move)
