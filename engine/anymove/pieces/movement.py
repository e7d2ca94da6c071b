"""How a piece moves, in the form that the tables are built from."""

from collections.abc import Callable
from typing import Any, NamedTuple

from anymove.board.piece import Color
from anymove.board.ray import Ray
from anymove.board.shape.board import Board


class Track(NamedTuple):
    """A ray that has been checked: distinct squares of the board, none of them its origin.

    It is open only while the squares of `gate` are empty, and ends only on those of `stops`.
    With `hop`, it begins behind the first man on it, and goes at most that many squares further.
    """

    squares: tuple[int, ...]
    quiet: bool
    capture: bool
    gate: int = 0
    hop: int = 0
    stops: int = -1


def as_ray(track: Track, board: Board) -> Ray:
    squares, quiet, capture, gate, hop, _ = track
    beyond = hop if 0 < hop < len(squares) else None
    labels = tuple([board.labels[square] for square in squares])
    return Ray(labels, quiet, capture, gate=board.labelled(gate), hop=bool(hop), beyond=beyond)


class Movement(NamedTuple):
    """A move generator held to its contract. It has `tracks` if it gave rays, or else two
    ways to get the bitboard of a man's targets. `ask(state, square)` shows the function a state.
    `watch(sketch, man)` shows it a `Sketch`, and also gives the squares that it
    read there, or None if it read more than squares.

    `identity` is equal for two loads of one generator, but not for two generators of one name.
    """

    name: str
    identity: object
    tracks: Callable[[int, Color], tuple[Track, ...]] | None = None
    ask: Callable[[Any, int], int] | None = None
    watch: Callable[[Any, Any], tuple[int, list[Any] | None]] | None = None
    description: str = ""
