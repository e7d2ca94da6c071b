"""Perft on a stack of nodes. Leaves are counted in bulk."""

from anymove.kernel.jit import Array, entry
from anymove.kernel.mailbox.codes import BEYOND
from anymove.kernel.mailbox.records import child_of
from anymove.kernel.mailbox.rules.goals import find_legal
from anymove.kernel.mailbox.rules.make_move import advance
from anymove.kernel.mailbox.rules.restrictions import nth_drop

# The kernel returns after this many positions, so that Python can see Ctrl-C.
_POSITIONS_A_CALL = 100_000
FINISHED = -1


@entry
def count_on(all_rules: Array, nodes: Array, depth: int, ply: int) -> tuple[int, int]:
    """Go on at the new node `ply`. It gives the next new node's ply, and the leaves on the way."""
    rules, leaves = all_rules[0], 0
    for _ in range(_POSITIONS_A_CALL):
        node = nodes[ply]
        find_legal(rules, node)
        if node.outcome == BEYOND:
            return BEYOND, 0
        node.next = 0
        if ply == depth - 1:
            leaves += node.total
            node.next = node.total
        while node.next == node.total:
            if not ply:
                return FINISHED, leaves
            ply -= 1
            node = nodes[ply]
        number = node.next
        move = (
            node.moves[number] if number < node.size else nth_drop(rules, node, number - node.size)
        )
        node.next += 1
        advance(rules, child_of(node), move)
        ply += 1
    return ply, leaves
