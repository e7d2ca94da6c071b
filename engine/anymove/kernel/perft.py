"""Compiled perft. Leaves are counted in bulk, and there is no transposition table."""

import numpy as np

from anymove.kernel.arrays import Tables, board_of, build_tables, piece_numbers
from anymove.kernel.jit import Array, Record, entry, inner, lowest, unsigned
from anymove.kernel.layout import BOARD
from anymove.kernel.legality import legal_targets, man_on
from anymove.kernel.make_move import advance
from anymove.pieces.army import Army
from anymove.rules.state import State

# The kernel returns after this many positions, so that Python can see Ctrl-C.
_POSITIONS_A_CALL = 2_000_000


class PerftCounter:
    def __init__(self, army: Army) -> None:
        self._tables = build_tables(army)
        self._numbers = piece_numbers(army)
        # Each origin to each destination, and to each of eight squares with each promotion.
        self._most_moves = 64 * 64 + 64 * 8 * len(army.promotions[0])

    def perft(self, state: State, depth: int) -> int:
        if depth == 0:
            return 1
        boards = np.zeros(depth, BOARD)
        boards[0] = board_of(state, self._numbers)
        moves = np.empty((depth, self._most_moves), np.int32)
        left, targets = np.zeros(depth, np.int64), np.zeros(64, np.int64)
        total = level = 0
        while level >= 0:
            nodes, level = _search(self._tables, boards, moves, left, targets, level)
            total += nodes
        return total


@inner
def _list_moves(tables: Tables, board: Record, targets: Array, moves: Array) -> None:
    count = 0
    men = board.us
    while men:
        origin = lowest(men)
        men &= men - 1
        promotes = man_on(tables, board, origin).promotes
        bitboard = targets[origin]
        while bitboard:
            destination = lowest(bitboard)
            bitboard &= bitboard - 1
            promoting = promotes >> destination & 1
            for choice in range(len(tables.promotions) if promoting else 1):
                piece = tables.promotions[choice] + board.turn if promoting else board.men[origin]
                moves[unsigned(count)] = origin | destination << 6 | piece << 12
                count += 1


@entry
def _search(
    tables: Tables, boards: Array, moves: Array, left: Array, targets: Array, level: int
) -> tuple[int, int]:
    """Go on from the unvisited `boards[level]`. Gives the leaves met, and the level or -1."""
    last = len(boards) - 1
    nodes = 0
    for _ in range(_POSITIONS_A_CALL):
        count = legal_targets(tables, boards[unsigned(level)], targets)
        if level == last:
            nodes += count
        else:
            _list_moves(tables, boards[level], targets, moves[level])
            left[level] = count
        while not left[unsigned(level)]:
            level -= 1
            if level < 0:
                return nodes, level
        here = unsigned(level)
        left[here] -= 1
        move = moves[here, unsigned(left[here])]
        level += 1
        boards[unsigned(level)] = boards[here]
        advance(tables, boards[unsigned(level)], move & 63, move >> 6 & 63, move >> 12)
    return nodes, level
