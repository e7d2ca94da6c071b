"""Calling a plugin's move generator, and holding its answer to the contract."""

from functools import partial
from itertools import islice
from typing import Any

from anymove.board.errors import show
from anymove.board.limits import as_int
from anymove.board.piece import Color
from anymove.board.ray import Ray
from anymove.board.shape.bitboard import BIT, bitboard_of, squares_of
from anymove.board.shape.board import USUAL, Board
from anymove.board.shape.square import ALL_SQUARES, SQUARE_NAMES
from anymove.host.calls.watched_position import WatchedPosition
from anymove.offers.move_generator import MoveGenerator
from anymove.offers.offer import BreachError, Offer
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement, Track
from anymove.pieces.roles import Roles
from anymove.rules.moves.memory import Sketch
from anymove.rules.position import Position
from anymove.rules.state.state import State

# Far more than any piece needs; a generator that yields more is taken to be endless.
_MOST_ITEMS = 10_000
_FOR = [f" for {color} on " for color in Color]
_FROM = [f" from {name}" for name in SQUARE_NAMES]


def movement_of(offer: Offer[MoveGenerator], roles: Roles, named: Movement) -> Movement:
    """`named`, with the ways to ask this generator."""
    if offer.item.rays:
        return named._replace(tracks=partial(_ask_rays, offer, roles))
    board = roles.board
    own_kind = type(board.labels[0])

    def targets(position: Position, square: int, own: int) -> int:
        """The bitboard of squares that the function yields for the man on `square`."""
        answer = None
        try:
            answer, bitboard = offer.item.targets(position, square), 0  # type: ignore[misc]
            for target in _items(answer, "squares"):
                is_sure = type(target) is own_kind and (own_kind is not int or 0 <= target < size)
                bitboard |= BIT[target if is_sure else _square(target, board)]
            if bitboard & (own | off_board):
                taken = _square(board.labels[next(squares_of(bitboard & (own | off_board)))], board)
                raise BreachError(f"captures its own man on {SQUARE_NAMES[taken]}")
        except BreachError as breach:
            raise _located(breach, answer, offer.item.targets) from None
        return bitboard

    def ask(state: State, square: int) -> int:
        position = Position(state.army.rules, state)
        return offer.call(board, _FROM[square], targets, position, board.labels[square], state.us)

    def watch(sketch: Sketch, man: Man) -> tuple[int, list[Any] | None]:
        position = WatchedPosition(sketch, man.piece[0])
        found = offer.call(board, _FROM[man.square], targets, position, man.label, 0)
        return found, position.finish()

    size, off_board = len(board.numbers), sum(BIT) ^ board.mask
    return named._replace(ask=ask, watch=watch)


def _ask_rays(
    offer: Offer[MoveGenerator], roles: Roles, square: int, color: Color
) -> tuple[Track, ...]:
    board, function = roles.board, offer.item.rays
    is_initial = BIT[square] & roles.double_step_squares[color]

    def read() -> list[Track]:
        answer = None
        try:
            answer = function(board.labels[square], color)  # type: ignore[misc]
            rays = _items(answer, "rays")
            tracks = [(_track(ray, square, board), ray.initial) for ray in rays]
        except BreachError as breach:
            raise _located(breach, answer, function) from None
        longer = [track for track, initial in tracks if initial and is_initial]
        return longer + [
            track
            for track, initial in tracks
            if not (initial or (longer and any(_begins(other, track) for other in longer)))
        ]

    tracks = offer.call(board, _FOR[color] + SQUARE_NAMES[square], read)
    return tuple([track for track in tracks if track.squares and (track.quiet or track.capture)])


def _begins(longer: Track, track: Track) -> bool:
    """A pawn's single step begins its double step, and so needs no track of its own."""
    return longer._replace(squares=longer.squares[: len(track.squares)]) == track


def _located(breach: BreachError, answer: object, function: object) -> BreachError:
    breach.code = answer if hasattr(answer, "gi_code") else function
    return breach


def _items(answer: Any, what: str) -> list[Any]:
    if type(answer) is Ray or not hasattr(answer, "__iter__"):
        raise BreachError(f"gave {show(answer)} in place of an iterable of {what}")
    items = [*islice(answer, _MOST_ITEMS)]
    if len(items) == _MOST_ITEMS:
        raise BreachError(f"never stops yielding {what}")
    return items


def _track(ray: object, origin: int, board: Board) -> Track:
    if not isinstance(ray, Ray):
        raise BreachError(f"yielded {show(ray)} in place of a Ray")
    given: Any = ray.squares
    is_walked = type(given) is tuple and {type(board.labels[0])}.issuperset(map(type, given))
    if is_walked and board is not USUAL:
        given = tuple(map(int, given))
    if is_walked and len(board.existing.intersection(given)) == len(given):
        squares = given
    else:
        squares = tuple({_square(each, board): 0 for each in _items(ray.squares, "squares")})
    if origin in squares:  # The piece stands there, so its track ends there.
        squares = squares[: squares.index(origin)]
    track = Track(squares, bool(ray.quiet), bool(ray.capture))
    if not (ray.gate or ray.hop or ray.beyond is not None):
        return track
    beyond = len(squares) if ray.beyond is None else as_int(ray.beyond)
    if ray.beyond is not None and not (ray.hop and beyond and beyond > 0):
        raise BreachError(f"gave beyond={show(ray.beyond)}, which is 1 or more and for a hop,")
    gate = bitboard_of(_square(each, board) for each in _items(ray.gate, "squares"))
    return track._replace(gate=gate, hop=min(beyond or 0, len(squares)) if ray.hop else 0)


def _square(value: Any, board: Board) -> int:
    if (square := value if type(value) is int else as_int(value)) is None:
        raise BreachError(f"yielded {show(value)} in place of a square")
    if square not in ALL_SQUARES or not BIT[square] & board.mask:
        raise BreachError(f"yielded the square {show(value)}, which is off the board,")
    if board is not USUAL and type(value) is not type(board.labels[0]):
        raise BreachError(
            f"yielded the number {square}, which may have been worked out for another board "
            "(take each square from walk or square_at),"
        )
    return square
