"""Black must make its longest legal move, from the centre of one square to that of the other."""

from math import hypot

from anymove import Color, Condition, Move, Moves, Position, file_of, hookimpl, rank_of


def length(position: Position, move: Move) -> float:
    """In castling, the king's move and the rook's add up."""
    shifts = position.shifts(move).items()
    return round(sum(hypot(file_of(a) - file_of(b), rank_of(a) - rank_of(b)) for a, b in shifts), 9)


def longest(position: Position, moves: Moves) -> Moves | list[Move]:
    if position.turn is Color.WHITE:
        return moves
    lengths = {move: length(position, move) for move in moves}
    most = max(lengths.values(), default=0)
    return [move for move in moves if lengths[move] == most]


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [Condition("maximummer", description=__doc__, restrict=longest)]
