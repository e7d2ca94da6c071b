"""A man captures without leaving its square."""

from anymove import Condition, Move, Piece, Position, hookimpl


def stay_behind(before: Position, move: Move, after: Position) -> dict[int, Piece | None]:
    return {move.destination: None, move.origin: after.piece_at(move.destination)}


def arrives(position: Position, move: Move) -> bool:
    return position.piece_at(move.destination) is None


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "rifle",
            description=__doc__,
            after_capture=stay_behind,
            promotes=arrives,
            insufficient=True,
        )
    ]
