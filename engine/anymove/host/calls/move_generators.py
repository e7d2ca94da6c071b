"""Calling a plugin's move generator, and holding its answer to the contract."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from types import GeneratorType
from typing import Any, TypeVar

from anymove.board.bitboard import BIT, bitboard_of
from anymove.board.errors import show
from anymove.board.limits import as_int
from anymove.board.piece import Color
from anymove.board.ray import Ray
from anymove.board.square import SQUARE_NAMES, SQUARES
from anymove.host.calls.watched_position import WatchedPosition
from anymove.host.hooks import MoveGenerator
from anymove.host.plugin_errors import BreachError, Offer
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement, Track
from anymove.rules.moves.memory import Sketch
from anymove.rules.position import Position
from anymove.rules.state.state import State

# Far more than any piece needs; a generator that yields more is taken to be endless.
_MOST_ITEMS = 10_000
_FROM = [f" from {name}" for name in SQUARE_NAMES]

T = TypeVar("T")


def movement_of(offer: Offer[MoveGenerator]) -> Movement:
    if offer.item.rays:
        return Movement(offer.item.name, offer.identity(), tracks=partial(_ask_rays, offer))
    return Movement(
        offer.item.name, offer.identity(), ask=partial(_ask, offer), watch=partial(_watch, offer)
    )


def _ask_rays(offer: Offer[MoveGenerator], square: int, color: Color) -> tuple[Track, ...]:
    where = f" for {color} on {SQUARE_NAMES[square]}"
    tracks = offer.call(where, _read, square, color, offer.item.rays, "rays", _track, square)
    return tuple(track for track in tracks if track.squares and (track.quiet or track.capture))


def _ask(offer: Offer[MoveGenerator], state: State, square: int) -> int:
    return _targets(offer, Position(state.army.rules, state), square, state.us)


def _watch(offer: Offer[MoveGenerator], sketch: Sketch, man: Man) -> tuple[int, list[Any] | None]:
    position = WatchedPosition(sketch, man.piece[0])
    return _targets(offer, position, man.square, 0), position.finish()


def _targets(offer: Offer[MoveGenerator], position: Position, square: int, own: int) -> int:
    """The bitboard of squares that a function yields for the man on `square`."""
    where = _FROM[square]
    return sum(
        {*offer.call(where, _read, position, square, offer.item.targets, "squares", _bit, own)}
    )


def _read(
    first: Any, second: Any, function: Any, what: str, read: Callable[[Any, int], T], more: int
) -> list[T]:
    """Call a generator, and `read` each item that it yields."""
    answer = None
    try:
        answer = function(first, second)
        return [read(item, more) for item in _items(answer, what)]
    except BreachError as breach:
        breach.code = answer if hasattr(answer, "gi_code") else function
        raise


def _bit(target: object, own: int) -> int:
    bit = BIT[square := _square(target)]
    if bit & own:
        raise BreachError(f"captures its own man on {SQUARE_NAMES[square]}")
    return bit


def _items(answer: Any, what: str) -> list[Any]:
    if type(answer) is not GeneratorType and (
        not hasattr(answer, "__iter__") or type(answer) is Ray
    ):
        raise BreachError(f"gave {show(answer)} in place of an iterable of {what}")
    items = [*islice(answer, _MOST_ITEMS)]
    if len(items) == _MOST_ITEMS:
        raise BreachError(f"never stops yielding {what}")
    return items


def _track(ray: object, origin: int) -> Track:
    if not isinstance(ray, Ray):
        raise BreachError(f"yielded {show(ray)} in place of a Ray")
    squares = list(dict.fromkeys(map(_square, _items(ray.squares, "squares"))))
    if origin in squares:  # The piece stands there, so its track ends there.
        del squares[squares.index(origin) :]
    track = Track(tuple(squares), bool(ray.quiet), bool(ray.capture))
    if not vars(ray):
        return track
    beyond = len(squares) if ray.beyond is None else as_int(ray.beyond)
    if ray.beyond is not None and not (ray.hop and beyond and beyond > 0):
        raise BreachError(f"gave beyond={show(ray.beyond)}, which is 1 or more and for a hop,")
    gate = bitboard_of(map(_square, ray.gate))
    return track._replace(gate=gate, hop=min(beyond or 0, len(squares)) if ray.hop else 0)


def _square(value: Any) -> int:
    if type(value) is int and value in SQUARES:
        return value
    if (square := as_int(value)) is None:
        raise BreachError(f"yielded {show(value)} in place of a square from 0 to 63")
    if square not in SQUARES:
        raise BreachError(f"yielded the square {show(value)}, which is off the board,")
    return square
