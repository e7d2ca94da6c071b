"""Random moves for position generators."""

from collections.abc import Callable

from anymove.board.rng import Rng
from anymove.rules.position import Position

Playout = Callable[[Position, int, Rng], Position | None]


def random_playout(position: Position, plies: int, rng: Rng) -> Position | None:
    """The position after `plies` uniformly random moves, or None if the game ends sooner.

    A generator's parameter with this function as its default is no option. A batch fills it with
    a function that gives the same positions, on the compiled path where that is open.

    >>> from anymove import Rng, load_rules
    >>> random_playout(load_rules().position(), 6, Rng(1)).fullmove_number
    4
    """
    for _ in range(plies):
        if position.outcome():
            return None
        position = position.play(rng.choice(position.legal_moves()))
    return position
