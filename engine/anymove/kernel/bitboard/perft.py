"""Compiled perft. Leaves are counted in bulk."""

from mmap import mmap
from typing import NamedTuple

import numpy as np

from anymove.board.limits import MAX_DEPTH
from anymove.kernel.bitboard.arrays import Tables, board_of, piece_numbers, tables_of
from anymove.kernel.bitboard.layout import BOARD, NONE
from anymove.kernel.bitboard.legality import legal_targets, man_on
from anymove.kernel.bitboard.make_move import advance
from anymove.kernel.bitboard.replies import count_replies
from anymove.kernel.bitboard.transpositions import (
    Key,
    bucket_of,
    new_table,
    recall,
    remember,
    toggle,
    zobrist_numbers,
)
from anymove.kernel.jit import Array, entry, inner, lowest, prefetch, unsigned
from anymove.pieces.army import Army
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State, identity
from anymove.rules.state.steps import steps

# The kernel returns after this many positions, so that Python can see Ctrl-C.
_POSITIONS_A_CALL = 500_000
# The kernel gives up on a count this large, before a sum can overflow, and Python adds its parts.
_HUGE = 1 << 62
_MOST_HUGE_COUNTS = 250_000
_COUNTED, _TOO_MANY = -1, -2


class _Tree(NamedTuple):
    """`boards` is a stack, with the unvisited children of a position above it, and `keys` beside
    it. For each ply, `parents` has the index of the position and `totals` its leaves so far."""

    boards: Array
    keys: Array
    parents: Array
    totals: Array
    table: Array
    zobrist: Array
    targets: Array
    replies: Array
    watchers: Array


class PerftCounter:
    def __init__(self, army: Army, hash_mb: int = 0, shared: mmap | None = None) -> None:
        self._tables = tables_of(army)
        self._numbers = piece_numbers(army)
        # Each origin to each destination, and to each of eight squares with each promotion.
        room = MAX_DEPTH * (64 * 64 + 64 * 8 * tables_of(army).promotions.shape[1])
        self._tree = _Tree(
            boards=np.empty(room, BOARD),
            keys=np.empty((room, 2), np.int64),
            parents=np.zeros(MAX_DEPTH, np.int64),
            totals=np.zeros(MAX_DEPTH, np.int64),
            table=new_table(hash_mb, shared),
            zobrist=zobrist_numbers(),
            targets=np.zeros(64, np.int64),
            replies=np.zeros(64, np.int64),
            watchers=np.zeros(64, np.int64),
        )
        self._huge_counts: dict[object, int] = {}

    def perft(self, state: State, depth: int) -> int:
        if depth == 0:
            return 1
        if known := self._huge_counts.get((identity(state), depth)):
            return known
        self._tree.boards[0] = board_of(state, self._numbers)
        ply = top = 0
        while ply >= 0:
            ply, top, nodes = _search(self._tables, self._tree, depth, ply, top)
        return nodes if ply == _COUNTED else self._add_up(state, depth)

    def _add_up(self, state: State, depth: int) -> int:
        targets, make = referee_of(state)[:2]
        afters = (make(state, *step) for step in steps(state, targets(state)))
        nodes = sum(self.perft(after, depth - 1) for after in afters)
        if len(self._huge_counts) == _MOST_HUGE_COUNTS:
            self._huge_counts.clear()
        self._huge_counts[identity(state), depth] = nodes
        return nodes


@inner
def _key(tree: _Tree, index: int) -> Key:
    return tree.keys[unsigned(index), 0], tree.keys[unsigned(index), 1]


@inner
def _push_children(tables: Tables, tree: _Tree, parent: int, depth: int) -> int:
    """Make each move of `tree.targets`, and give the new top of the stack."""
    board, top = tree.boards[unsigned(parent)], parent
    men = board.us
    while men:
        origin = lowest(men)
        men &= men - 1
        bitboard = tree.targets[unsigned(origin)]
        while bitboard:
            destination = lowest(bitboard)
            bitboard &= bitboard - 1
            promoting = man_on(tables, board, origin).promotes >> destination & 1
            for choice in range(tables.promotions.shape[1] if promoting else 1):
                piece = tables.promotions[board.turn, choice] if promoting else board.men[origin]
                top += 1
                tree.boards[unsigned(top)] = board
                advance(tables, board, tree.boards[unsigned(top)], origin, destination, piece)
                if depth > 2 and len(tree.table):
                    _derive_key(tree, parent, top, 1 << origin | 1 << destination, depth)
    return top


@inner
def _derive_key(tree: _Tree, parent: int, child: int, squares: int, depth: int) -> None:
    before, after = tree.boards[unsigned(parent)], tree.boards[unsigned(child)]
    squares |= before.us ^ after.them | before.them ^ after.us | before.castling ^ after.castling
    key = toggle(tree.zobrist, _key(tree, parent), before, squares, depth)
    key = toggle(tree.zobrist, key, after, squares, depth - 1)
    tree.keys[unsigned(child), 0], tree.keys[unsigned(child), 1] = key
    prefetch(bucket_of(tree.table, key))


@entry
def _search(tables: Tables, tree: _Tree, depth: int, ply: int, top: int) -> tuple[int, int, int]:
    """Go on from the unvisited `tree.boards[top]`. Gives the ply and the top to go on from, or
    else _COUNTED and the leaves, or _TOO_MANY."""
    boards, table, targets = tree.boards, tree.table, tree.targets
    if not ply:
        tree.keys[0, 0], tree.keys[0, 1] = toggle(tree.zobrist, (0, 0), boards[0], -1, depth)
    for _ in range(_POSITIONS_A_CALL):
        board, left = boards[unsigned(top)], depth - ply
        nodes = recall(table, _key(tree, top)) if left > 1 and len(table) else NONE
        if nodes == NONE:
            nodes = legal_targets(tables, board, targets)
            if left > 1:
                nodes = 0
                if left == 2:
                    boards[unsigned(top + 1)] = board
                    passed = boards[unsigned(top + 1)]
                    nodes = count_replies(
                        tables, board, targets, passed, tree.replies, tree.watchers
                    )
                parent, top = top, _push_children(tables, tree, top, left)
                if top != parent:
                    tree.parents[unsigned(ply)], tree.totals[unsigned(ply)] = parent, nodes
                    ply += 1
                    continue
                if len(table):
                    remember(table, _key(tree, top), nodes)
        while True:  # Hand the count down to each position that it completes.
            if not ply:
                return _COUNTED, 0, nodes
            below = unsigned(ply - 1)
            nodes += tree.totals[below]
            if nodes >= _HUGE:
                return _TOO_MANY, 0, 0
            tree.totals[below] = nodes
            top -= 1
            if top != tree.parents[below]:
                break
            ply -= 1
            if len(table):
                remember(table, _key(tree, top), nodes)
    return ply, top, 0
