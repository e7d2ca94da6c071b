"""Perft: the number of move sequences of a given length."""

from collections.abc import Callable

from anymove.rules.referee import referee_of
from anymove.rules.state import State
from anymove.rules.steps import count_moves, steps


def perft(state: State, depth: int, poll: Callable[[], None] | None = None) -> int:
    """Leaves are counted in bulk. `poll` is called often, and may raise to end the count."""
    if depth == 0:
        return 1
    legal_targets, advance = referee_of(state)[:2]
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
