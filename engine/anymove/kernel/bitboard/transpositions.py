"""The counts of subtrees that perft has met, under Zobrist keys of which 96 bits are compared.

Processes share a table without a lock. An entry's key is stored mixed with its count, so one that
was read while it was being written matches nothing.
"""

from hashlib import shake_128
from mmap import mmap

import numpy as np

from anymove.board.errors import OptionError
from anymove.board.limits import MAX_DEPTH
from anymove.kernel.bitboard.layout import NONE
from anymove.kernel.jit import Array, Record, inner, lowest, shift_down, unsigned

_WAYS = 3
# One cache line. The 32 bits of a key that are not kept choose the bucket.
_BUCKET = np.dtype(
    [("low", np.int64, _WAYS), ("nodes", np.int64, _WAYS), ("high", np.int32, _WAYS)], align=True
)

# Where the random numbers for each part of a key begin.
_RIGHTS, _EN_PASSANT, _DEPTHS = 0, 65, 129
_MEN = _DEPTHS + 2 * (MAX_DEPTH + 1)
_NUMBERS = _MEN + 64 * 52

Key = tuple[int, int]


def new_table(megabytes: int, shared: mmap | None) -> Array:
    if shared:
        return np.frombuffer(shared, _BUCKET)
    size = megabytes << 20
    try:
        memory = np.zeros(size + _BUCKET.itemsize, np.uint8)
    except MemoryError:
        raise OptionError(f"there is no memory for a hash table of {megabytes} MB") from None
    aligned = -memory.ctypes.data % _BUCKET.itemsize
    return memory[aligned : aligned + size].view(_BUCKET)


def zobrist_numbers() -> Array:
    return np.frombuffer(shake_128().digest(16 * _NUMBERS), np.int64)


@inner
def toggle(numbers: Array, key: Key, board: Record, squares: int, depth: int) -> Key:
    """Add to a key, or take from it, the men and rights on `squares` and all that has no square."""
    key = _with(numbers, key, _DEPTHS + 2 * depth + board.turn)
    key = _with(numbers, key, _EN_PASSANT + board.en_passant)
    men = (board.us | board.them) & squares
    while men:
        square = lowest(men)
        men &= men - 1
        key = _with(numbers, key, _MEN + 64 * board.men[unsigned(square)] + square)
        if board.castling >> square & 1:
            key = _with(numbers, key, _RIGHTS + square)
    return key


@inner
def _with(numbers: Array, key: Key, part: int) -> Key:
    return key[0] ^ numbers[unsigned(2 * part)], key[1] ^ numbers[unsigned(2 * part + 1)]


@inner
def bucket_of(table: Array, key: Key) -> Record:
    return table[unsigned(shift_down((key[1] & 0xFFFF_FFFF) * len(table), 32))]


@inner
def recall(table: Array, key: Key) -> int:
    bucket, nodes = bucket_of(table, key), NONE
    for way in range(_WAYS):
        stored = bucket.nodes[way]
        if (bucket.low[way] ^ stored == key[0]) & (bucket.high[way] == key[1] >> 32):
            nodes = stored
    return nodes


@inner
def remember(table: Array, key: Key, nodes: int) -> None:
    """The smallest count makes room, since it is the cheapest to find again."""
    bucket, least = bucket_of(table, key), 0
    for way in range(1, _WAYS):
        if bucket.nodes[way] < bucket.nodes[least]:
            least = way
    bucket.low[least], bucket.high[least] = key[0] ^ nodes, key[1] >> 32
    bucket.nodes[least] = nodes
