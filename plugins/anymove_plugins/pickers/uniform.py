"""Every legal move is equally likely."""

from collections.abc import Sequence

from anymove import Move, MovePicker, Position, Rng, hookimpl


def uniform(position: Position, moves: Sequence[Move], rng: Rng) -> Move:
    return rng.choice(moves)


@hookimpl
def anymove_move_pickers() -> list[MovePicker]:
    return [MovePicker("uniform", uniform, uniform=True)]
