"""Calling a plugin's move generator, and holding its answer to the contract."""

from __future__ import annotations

from itertools import islice
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple

from anymove.board.bitboard import BIT
from anymove.board.piece import Color
from anymove.board.ray import Ray
from anymove.board.square import SQUARE_NAMES
from anymove.rules.blame import PLUGIN_FAULTS, Offer, show
from anymove.rules.generator import MoveGenerator

if TYPE_CHECKING:
    from anymove.rules.position import Position

# Far more than any piece needs; a generator that yields more is taken to be endless.
_MOST_ITEMS = 10_000


class Path(NamedTuple):
    """A checked ray: distinct squares of the board, none of them its origin."""

    squares: tuple[int, ...]
    quiet: bool
    capture: bool


class _BreachError(Exception):
    """A broken contract, on its way to the place that knows the plugin."""


def ask_rays(offer: Offer[MoveGenerator], square: int, color: Color) -> tuple[Path, ...]:
    rays = offer.item.rays
    assert rays is not None
    answer = None
    try:
        answer = rays(square, color)
        paths = [_path(ray, square) for ray in _items(answer, "rays")]
    except _BreachError as breach:
        code = answer if hasattr(answer, "gi_code") else rays
        raise offer.fault(f"{breach} for {color} on {SQUARE_NAMES[square]}", code) from None
    except PLUGIN_FAULTS as error:
        raise offer.crash(error, f" for {color} on {SQUARE_NAMES[square]}") from error
    return tuple(path for path in paths if path.squares and (path.quiet or path.capture))


def ask_targets(offer: Offer[MoveGenerator], position: Position, square: int, own: int) -> int:
    """The bitboard of squares that a function yields for the man on `square`."""
    targets = offer.item.targets
    assert targets is not None
    answer = None
    bitboard = 0
    try:
        answer = targets(position, square)
        for target in _items(answer, "squares"):
            bit = BIT[target if type(target) is int and 0 <= target < 64 else _square(target)]
            if bit & own:
                raise _BreachError(f"captures its own man on {SQUARE_NAMES[target]}")
            bitboard |= bit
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
    if not hasattr(answer, "__iter__") or type(answer) is Ray:
        raise _BreachError(f"gave {show(answer)} in place of an iterable of {what}")
    items = list(islice(answer, _MOST_ITEMS))
    if len(items) == _MOST_ITEMS:
        raise _BreachError(f"never stops yielding {what}")
    return items


def _path(ray: object, origin: int) -> Path:
    if not isinstance(ray, Ray):
        raise _BreachError(f"yielded {show(ray)} in place of a Ray")
    squares = list(dict.fromkeys(map(_square, _items(ray.squares, "squares"))))
    if origin in squares:  # The piece stands there, so its path ends there.
        del squares[squares.index(origin) :]
    return Path(tuple(squares), bool(ray.quiet), bool(ray.capture))


def _square(value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise _BreachError(f"yielded {show(value)} in place of a square from 0 to 63")
    if not 0 <= index(value) < 64:
        raise _BreachError(f"yielded the square {show(value)}, which is off the board,")
    return index(value)
