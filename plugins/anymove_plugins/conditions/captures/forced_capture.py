"""Whoever can capture must."""

from collections.abc import Sequence

from anymove import Condition, Move, Position, hookimpl


def captures_first(position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    return position.captures() or moves


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("forced-capture", description=__doc__, restrict=captures_first, insufficient=True)
    ]
