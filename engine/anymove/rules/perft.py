"""Perft: the number of move sequences of a given length."""

from collections.abc import Callable

from anymove.rules.legality import count_moves, legal_targets
from anymove.rules.make_move import advance
from anymove.rules.moves import steps
from anymove.rules.state import State


def perft(state: State, depth: int, poll: Callable[[], None] | None = None) -> int:
    """Leaves are counted in bulk. `poll` is called often, and may raise to end the count."""
    if depth == 0:
        return 1
    targets = legal_targets(state)
    if depth == 1:
        return count_moves(state, targets)
    if poll:
        poll()
    nodes = 0
    if depth == 2:  # Nearly all the work, so it is spared the recursion.
        for index, destination, promotion in steps(state, targets):
            after = advance(state, index, destination, promotion)
            nodes += count_moves(after, legal_targets(after))
    else:
        for step in steps(state, targets):
            nodes += perft(advance(state, *step), depth - 1, poll)
    return nodes
