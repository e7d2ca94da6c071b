"""A move that is played leg by leg: what may come next, and the board meanwhile."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from anymove.board.move import Move
from anymove.board.piece import Piece
from anymove.board.shape.square import FILE_OF, RANK_OF
from anymove.rules.position import Position


def legs_of(move: Move) -> list[Move]:
    """All its legs, the first included."""
    return [move._replace(legs=()), *move.legs] if move.legs else [move]


def moves_beginning(position: Position, legs: Sequence[Move]) -> Iterator[Move]:
    """The legal moves that begin with some legs, or consist of them."""
    first = legs[0]
    near = position.legal_moves().only(
        origins=[first.origin],
        drops=[first.drop] if first.drop else [],
        # Castling is listed at its rook.
        destinations=[first.destination, *position.marked("castling")],
    )
    return (move for move in near if legs_of(move)[: len(legs)] == legs)


def next_legs(position: Position, legs: Sequence[Move] = ()) -> dict[Move, Move]:
    """Each leg that may follow `legs`, with one whole move that has it."""
    if legs:
        longer = (move for move in moves_beginning(position, legs) if len(move.legs) >= len(legs))
        return {move.legs[len(legs) - 1]: move for move in longer}
    # There may be thousands of whole moves, so only one is built for each first leg.
    legal = position.legal_moves()
    return {
        leg: leg if legal.find(leg) else next(moves_beginning(position, [leg]))
        for leg in legal.first_legs()
    }


def is_wall(position: Position, move: Move, number: int) -> bool:
    """Whether the leg that follows `number` others puts up a wall. Only a last one can."""
    end = move.legs[-1].destination
    return number == len(move.legs) and position.shifts(move).get(move.origin) != end


def shifts_after(position: Position, move: Move, count: int) -> dict[int, int]:
    """`Position.shifts` for the first `count` legs of a move."""
    if move.drop or (position.marked("castling") and position.is_castling(move)):
        return position.shifts(move)
    return {move.origin: legs_of(move)[count - 1].destination}


def men_after(position: Position, move: Move, count: int) -> dict[int, Piece]:
    """The men after the first `count` legs of a longer move."""
    if is_wall(position, move, count):
        return position.play(move).men()
    legs, shifts = legs_of(move)[:count], shifts_after(position, move, count)
    # The victims come in the order of the legs, and a leg takes a man that it reaches or passes.
    taken = set(takewhile(lambda at: any(_spans(leg, at) for leg in legs), position.victims(move)))
    return {shifts.get(at, at): man for at, man in position.men().items() if at not in taken}


def _spans(leg: Move, square: int) -> bool:
    return all(
        (axis[leg.origin] - axis[square]) * (axis[leg.destination] - axis[square]) <= 0
        for axis in (FILE_OF, RANK_OF)
    )
