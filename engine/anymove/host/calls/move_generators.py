"""Calling a plugin's move generator, and holding its answer to the contract."""

from functools import partial
from itertools import islice
from types import GeneratorType
from typing import Any

from anymove.board.bitboard import BIT, bitboard_of, squares_of
from anymove.board.errors import show
from anymove.board.limits import as_int
from anymove.board.piece import Color
from anymove.board.ray import Ray
from anymove.board.square import SQUARE_NAMES, SQUARES
from anymove.host.calls.watched_position import WatchedPosition
from anymove.host.hooks import MoveGenerator
from anymove.host.plugin_errors import PLUGIN_FAULTS, Offer
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement, Track
from anymove.rules.moves.memory import Sketch
from anymove.rules.position import Position
from anymove.rules.state.state import State

# Far more than any piece needs; a generator that yields more is taken to be endless.
_MOST_ITEMS = 10_000


class _BreachError(Exception):
    """A broken contract. The caller that knows the plugin turns it into a `PluginError`."""


def movement_of(offer: Offer[MoveGenerator]) -> Movement:
    if offer.item.rays:
        return Movement(offer.item.name, offer.identity(), tracks=partial(_ask_rays, offer))
    return Movement(
        offer.item.name, offer.identity(), ask=partial(_ask, offer), watch=partial(_watch, offer)
    )


def _ask_rays(offer: Offer[MoveGenerator], square: int, color: Color) -> tuple[Track, ...]:
    rays = offer.item.rays
    assert rays is not None
    answer = None
    try:
        answer = rays(square, color)
        tracks = [_track(ray, square) for ray in _items(answer, "rays")]
    except _BreachError as breach:
        code = answer if hasattr(answer, "gi_code") else rays
        raise offer.fault(f"{breach} for {color} on {SQUARE_NAMES[square]}", code) from None
    except PLUGIN_FAULTS as error:
        raise offer.crash(error, f" for {color} on {SQUARE_NAMES[square]}") from error
    return tuple(track for track in tracks if track.squares and (track.quiet or track.capture))


def _ask(offer: Offer[MoveGenerator], state: State, square: int) -> int:
    return _targets(offer, Position(state.army.rules, state), square, state.us)


def _watch(offer: Offer[MoveGenerator], sketch: Sketch, man: Man) -> tuple[int, list[Any] | None]:
    position = WatchedPosition(sketch, man.piece[0])
    return _targets(offer, position, man.square, 0), position.finish()


def _targets(offer: Offer[MoveGenerator], position: Position, square: int, own: int) -> int:
    """The bitboard of squares that a function yields for the man on `square`."""
    targets = offer.item.targets
    assert targets is not None
    answer = None
    bitboard = 0
    try:
        answer = targets(position, square)
        for target in _items(answer, "squares"):
            bitboard |= BIT[target if type(target) is int and 0 <= target < 64 else _square(target)]
        if bitboard & own:
            taken = SQUARE_NAMES[next(squares_of(bitboard & own))]
            raise _BreachError(f"captures its own man on {taken}")
    except _BreachError as breach:
        code = answer if hasattr(answer, "gi_code") else targets
        raise offer.fault(f"{breach} from {SQUARE_NAMES[square]}", code, position.fen()) from None
    except PLUGIN_FAULTS as error:
        hint = (
            " (it may not ask for legal moves or checks)" if type(error) is RecursionError else ""
        )
        raise offer.crash(error, f"{hint} for {SQUARE_NAMES[square]}", position.fen()) from error
    return bitboard


def _items(answer: Any, what: str) -> list[Any]:
    if type(answer) is not GeneratorType and (
        not hasattr(answer, "__iter__") or type(answer) is Ray
    ):
        raise _BreachError(f"gave {show(answer)} in place of an iterable of {what}")
    items = [*islice(answer, _MOST_ITEMS)]
    if len(items) == _MOST_ITEMS:
        raise _BreachError(f"never stops yielding {what}")
    return items


def _track(ray: object, origin: int) -> Track:
    if not isinstance(ray, Ray):
        raise _BreachError(f"yielded {show(ray)} in place of a Ray")
    squares = list(dict.fromkeys(map(_square, _items(ray.squares, "squares"))))
    if origin in squares:  # The piece stands there, so its track ends there.
        del squares[squares.index(origin) :]
    track = Track(tuple(squares), bool(ray.quiet), bool(ray.capture))
    if not vars(ray):
        return track
    beyond = len(squares) if ray.beyond is None else as_int(ray.beyond)
    if ray.beyond is not None and not (ray.hop and beyond and beyond > 0):
        raise _BreachError(f"gave beyond={show(ray.beyond)}, which is 1 or more and for a hop,")
    gate = bitboard_of(map(_square, ray.gate))
    return track._replace(gate=gate, hop=min(beyond or 0, len(squares)) if ray.hop else 0)


def _square(value: Any) -> int:
    if type(value) is int and value in SQUARES:
        return value
    if (square := as_int(value)) is None:
        raise _BreachError(f"yielded {show(value)} in place of a square from 0 to 63")
    if square not in SQUARES:
        raise _BreachError(f"yielded the square {show(value)}, which is off the board,")
    return square
