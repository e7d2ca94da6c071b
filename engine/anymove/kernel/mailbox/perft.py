"""Perft on a stack of nodes. Leaves are counted in bulk."""

from anymove.kernel.jit import Record, entry, inner
from anymove.kernel.mailbox.codes import BEYOND
from anymove.kernel.mailbox.records import NODE_SIZE, child_of, node_at, rules_at
from anymove.kernel.mailbox.rules.goals import find_legal
from anymove.kernel.mailbox.rules.make_move import advance
from anymove.kernel.mailbox.squares import only

# The kernel returns after this many positions, so that Python can see Ctrl-C.
_POSITIONS_A_CALL = 100_000
FINISHED = -1


@inner
def _take_move(node: Record) -> int:
    node.total -= 1
    while True:
        last = node.size - 1
        for square in node.targets[last]:
            node.targets[last] ^= only(square)
            return int(node.stems[last] | square << 8)
        node.size = last


@entry
def count_on(rules_address: int, nodes: int, depth: int, ply: int) -> tuple[int, int]:
    """Go on at the new node `ply`. It gives the next new node's ply, and the leaves on the way."""
    rules, leaves = rules_at(rules_address), 0
    for _ in range(_POSITIONS_A_CALL):
        node = node_at(nodes + ply * NODE_SIZE)
        find_legal(rules, node)
        if node.outcome == BEYOND:
            return BEYOND, 0
        if ply == depth - 1:
            leaves += node.total
            node.total = 0
        while not node.total:
            if not ply:
                return FINISHED, leaves
            ply -= 1
            node = node_at(nodes + ply * NODE_SIZE)
        advance(rules, child_of(node), _take_move(node))
        ply += 1
    return ply, leaves
