"""No move may give check unless it mates."""

from collections.abc import Sequence

from anymove import Condition, Move, Position, hookimpl


def only_mating_checks(position: Position, moves: Sequence[Move]) -> list[Move]:
    barred = {move for move in position.checks() if position.play(move).legal_moves()}
    return [move for move in moves if move not in barred]


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("checkless", description=__doc__, restrict=only_mating_checks, insufficient=True)
    ]
