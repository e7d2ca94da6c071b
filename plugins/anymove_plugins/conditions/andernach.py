"""A man that captures changes colour, unless it is a king."""

from anymove import Condition, Move, Piece, Position, hookimpl


def change_sides(before: Position, move: Move, after: Position) -> dict[int, Piece]:
    captor = after.piece_at(move.destination)
    if not captor or captor.letter == "k":
        return {}
    return {move.destination: Piece(captor.color.other, captor.letter)}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("andernach", description=__doc__, after_capture=change_sides, insufficient=True)
    ]
