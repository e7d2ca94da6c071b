"""The kernel's three records, and the smallest operations on them.

Squares are numbered without gaps, in the order of the engine's. A set of them is four words.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from anymove.kernel.jit import Array, Record, inner, lowest, popcount
from anymove.kernel.mailbox.codes import MOST_CLAUSES, MOST_NUMBERS, MOST_STEPS, PIECE
from anymove.kernel.rng import next_output
from anymove.rules.game import LONGEST_GAME

# Memory that is never touched costs nothing, so these are generous.
MOST_MOVES, VISITS, RATINGS = 1 << 15, 1 << 16, 1 << 14


def _record(*groups: tuple[Any, ...]) -> np.dtype[Any]:
    """Each group is some names, their type, and the shape of each."""
    fields = [(name, kind, (*shape,)) for names, kind, *shape in groups for name in names.split()]
    return np.dtype(fields, align=True)


RULES = _record(
    ("size words tries_all has_effects has_several is_bikjang is_together most_royals", "i8"),
    ("move_rule repetition has_royal kinds_of_royals slot_count", "i8"),
    ("rows first_goal first_verdict first_other blast flip limit", "i8"),
    # Sets of pieces.
    ("kings royals pawns captors castlers rooks anchors overlapping shy leavers", "i8"),
    ("checking weak passers no_mate started", "i8"),
    ("sides", "i8", 2),
    ("last_royals", "i8", 32),
    ("dark", "i8", 4),
    ("file_squares", "i8", 16, 4),
    ("drop_zones stands", "i8", 64, 4),
    ("files by_rank keeps", "i2", 256),
    ("near", "i2", 256, 8),
    # By cell: its bit in a set, what its captor gains, and where in a pocket it is kept.
    ("bits", "i8", 128),
    ("gains stores promotions", "i1", 128),
    ("becomes turns_over", "i1", 128, 64),
    ("slots", "i1", 2, 32),
    # By right, as in KQkq: the king's square, the rook's, where they land, and whether they can.
    ("plans", "i8", 4, 5),
    ("clear route", "i8", 4, 4),
    # The rows that clauses become.
    ("kinds endings men", "i8", MOST_CLAUSES),
    ("numbers", "i8", MOST_CLAUSES, MOST_NUMBERS),
    ("zones", "i8", MOST_CLAUSES, 2, 4),
    ("worths", "f8", MOST_CLAUSES, 64),
    ("aims", "i8", 64, 256, 4),
    ("skips", "i2", 2, 256, 256),
    # By piece and square, where in `steps` its rays begin, its hops begin, and those end.
    ("first_step", "i4", 64, 256, 4),
    # By colour and square, where the ways to attack it begin in `lines` and in `hops`.
    ("first_line first_hop", "i4", 2, 257),
    ("steps lines", "i4", MOST_STEPS),
    ("parents", "i4", MOST_STEPS),
    ("attackers hops", "i8", MOST_STEPS),
)

# A position, and from `size` on its moves. Nodes lie in an array, and each tries moves in the next.
NODE = _record(
    ("turn rights skipped victim clock passes count limit present key", "i8"),
    ("kings checks runs", "i4", 2),
    ("men", "i8", 2, 4),
    ("cells", "i1", 256),
    ("held", "i2", 64),
    ("counts", "i2", 64),
    ("size total is_attacked outcome next", "i8"),
    ("leaving entering", "i8", 4),
    ("crowds", "i8", 16),
    ("drops", "i8", 32, 4),
    ("moves", "i4", MOST_MOVES),
)

GAME = _record(
    ("seed drawn ply last claims counts stamp seen material past_size choices checks", "i8"),
    ("census", "i8", 64, 5),
    ("origins", "i1", 256),
    ("log past", "i8", LONGEST_GAME + 2),
    ("visits", "i8", VISITS, 2),
    ("ratings", "i8", RATINGS),
)


def _copy(context: Any, builder: Any, _: Any, nodes: Any) -> None:
    size = context.get_constant(numba.intp, NODE.fields["size"][1])  # type: ignore[index]
    cgutils.raw_memcpy(builder, *nodes, size, 1)


def _following(context: Any, builder: Any, _: Any, nodes: Any) -> Any:
    return builder.gep(nodes[0], [context.get_constant(numba.intp, 1)])


copy_position: Callable[[Record, Record], None] = intrinsic(
    lambda typing, target, source: (numba.void(target, source), _copy)
)
following: Callable[[Record], Record] = intrinsic(lambda typing, node: (node(node), _following))


@inner
def child_of(node: Record) -> Record:
    child = following(node)
    copy_position(child, node)
    return child


@inner
def has(squares: Array, square: int) -> int:
    return int(squares[square >> 6 & 3] >> (square & 63) & 1)


@inner
def add(squares: Array, square: int) -> None:
    squares[square >> 6 & 3] |= 1 << (square & 63)


@inner
def is_among(pieces: int, cell: int) -> int:
    return pieces >> (cell & PIECE) & 1


@inner
def mixed(number: int) -> int:
    return next_output(number)[1]


@inner
def count_men(node: Record, pieces: int, held: int) -> int:
    count = 0
    while pieces:
        piece = lowest(pieces)
        pieces &= pieces - 1
        count += node.counts[piece] + held * node.held[piece]
    return count


@inner
def size_of(squares: Array) -> int:
    return popcount(squares[0]) + popcount(squares[1]) + popcount(squares[2]) + popcount(squares[3])


@inner
def ended(result: int, color: int, ending: int) -> int:
    """The outcome that `WIN`, `LOSS` or `DRAW` is for a side."""
    return 4 * ending + (result if result > 1 else color ^ result)
