"""The records that the kernel works on."""

import numpy as np

NONE = -1

# A position. `men[square]` is a piece's number, and means nothing on an empty square.
# A piece's number is twice its letter's, plus its colour; a man's is 64 * piece + square.
BOARD = np.dtype(
    [
        ("men", np.uint8, 64),
        ("us", np.int64),
        ("them", np.int64),
        ("castling", np.int64),
        ("captors", np.int64),
        ("king", np.int32),
        ("their_king", np.int32),
        ("en_passant", np.int32),
        ("halfmove_clock", np.int32),
        # The plies since the last irreversible move.
        ("reversible", np.int32),
        # In a game, the move that led here: its origin, plus 64 times its destination.
        ("move", np.int32),
        ("turn", np.int64),
    ]
)

# One look-up of some of a man's rays: `reaches[offset + ((occupied & mask) * magic >> shift)]`.
# It counts only while `gate` is empty, which also lets a long ray span several lanes.
LANE = np.dtype(
    [
        ("mask", np.int64),
        ("magic", np.int64),
        ("gate", np.int64),
        ("offset", np.uint32),
        ("shift", np.uint8),
        ("next", np.uint32),
    ],
    align=True,
)

# The fields of `pieces.man.Man`. Its lines to a square start at `lines[first_line[square]]`.
MAN = np.dtype(
    [
        ("moves", LANE),
        ("attacks", LANE),
        ("scope", np.int64),
        # The squares that it might attack by a hop.
        ("hops", np.int64),
        ("promotes", np.int64),
        ("material", np.int64),
        # The squares whose men can decide its moves, and its attacks.
        ("move_mask", np.int64),
        ("attack_mask", np.int64),
        # Those of `move_mask` that can matter even when they are not among its targets.
        ("unseen", np.int64),
        ("first_line", np.uint32, 66),
    ],
    align=True,
)

# What a man means for a material draw.
MATING, ROYAL, WEAK_ALONE, COLORBOUND = 0, 1, 2, 4

# `pieces.castlings.Plan`, by the colour and the files of king and rook.
CASTLING = np.dtype(
    [("king_to", np.int64), ("rook_to", np.int64), ("clear", np.int64), ("crossed", np.int64)]
)
