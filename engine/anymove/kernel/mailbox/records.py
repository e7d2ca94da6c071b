"""The kernel's three records, and the smallest operations on them."""

from collections.abc import Callable
from math import prod
from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from anymove.kernel.jit import Array, Record, inner, lowest
from anymove.kernel.mailbox.codes import (
    DROP,
    MOST_CLAUSES,
    MOST_LAYERS,
    MOST_NUMBERS,
    MOST_SETS,
    PIECE,
)
from anymove.kernel.mailbox.squares import SQUARES, Squares, nowhere, only
from anymove.kernel.rng import next_output
from anymove.rules.game import LONGEST_GAME

# Memory that is never touched costs nothing, so these are generous.
MOST_ENTRIES, VISITS, RATINGS = 1 << 15, 1 << 16, 1 << 14
# Numpy's name for a set of squares, whose address must be a multiple of its size.
SET, _CACHE_LINE = "V32", 64


class _Record(numba.types.Record):  # type: ignore[misc]
    """It may hold sets of squares, for which numba could name no type of numpy's."""

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype((np.void, self.size))


register_model(_Record)(models.RecordModel)


class Layout:
    """One record for numpy and for numba. Each group is some names, their type, and their shape."""

    dtype: np.dtype[Any]
    kind: Any

    def __init__(self, *groups: tuple[Any, ...]) -> None:
        fields, members, size = {}, [], 0
        for names, code, *shape in groups:
            if isinstance(code, Layout):
                dtype, kind = code.dtype, code.kind
            else:
                dtype = np.dtype(code)
                kind = SQUARES if code == SET else numba.from_dtype(dtype)
            kind = numba.types.NestedArray(kind, (*shape,)) if shape else kind
            for name in names.split():
                size += -size % min(dtype.itemsize, _CACHE_LINE)
                fields[name] = np.dtype((dtype, (*shape,))), size
                members.append((name, {"type": kind, "offset": size}))
                size += dtype.itemsize * prod(shape)
        size += -size % _CACHE_LINE
        formats, offsets = zip(*fields.values(), strict=True)
        self.dtype = np.dtype(
            {"names": [*fields], "formats": formats, "offsets": offsets, "itemsize": size}
        )
        self.kind = _Record(members, size, aligned=True)

    def zeros(self, count: int = 1) -> Array:
        memory = np.zeros(count * self.dtype.itemsize + _CACHE_LINE, np.uint8)
        first = -memory.ctypes.data % _CACHE_LINE
        return memory[first : first - _CACHE_LINE].view(self.dtype)

    def finder(self) -> Callable[[int], Record]:
        """In compiled code, from an address to the record there."""

        def find(context: Any, builder: Any, _: Any, addresses: Any) -> Any:
            return builder.inttoptr(addresses[0], context.get_value_type(self.kind))

        finder: Callable[[int], Record] = intrinsic(
            lambda typing, address: (self.kind(numba.int64), find)
        )
        return finder


# A piece on a square. Its reach is still `quiet` and `capture` while the men on the squares in
# `sight` are those that it has `seen`.
MAN = Layout(("sight seen quiet capture promotes scope optional", SET), ("first last", "u2"))

RULES = Layout(
    ("has_effects has_several is_bikjang bars_facing is_together most_royals", "i8"),
    ("move_rule repetition has_royal kinds_of_royals slot_count", "i8"),
    ("rows first_goal first_verdict first_other blast flip limit", "i8"),
    # Sets of pieces.
    ("kings royals pawns captors castlers rooks anchors shy leavers", "i8"),
    ("weak passers no_mate started", "i8"),
    ("sides", "i8", 2),
    ("last_royals", "i8", 32),
    ("board dark", SET),
    ("drop_zones stands", SET, 64),
    ("files neighbours", SET, 256),
    ("ranked keeps", "i2", 256),
    ("near", "i2", 256, 8),
    # By cell: what its captor gains, and where in a pocket it is kept.
    ("gains stores promotions", "i1", 128),
    ("becomes turns_over", "i1", 128, 64),
    ("slots", "i1", 2, 32),
    # By right, as in KQkq: the king's square, the rook's, where they land, and whether they can.
    ("plans", "i8", 4, 5),
    ("clear route", SET, 4),
    # The rows that clauses become.
    ("kinds endings men", "i8", MOST_CLAUSES),
    ("numbers", "i8", MOST_CLAUSES, MOST_NUMBERS),
    ("zones", SET, MOST_CLAUSES, 2),
    ("worths", "f8", MOST_CLAUSES, 64),
    # By piece and square: the man, where it could walk, and whence it could attack that square.
    ("roster", MAN, 64, 256),
    ("walks aims", SET, 64, 256),
    ("skips", "i2", 2, 256, 256),
    # By colour and square, where a man that attacks it could stand.
    ("sources", SET, 2, 256),
    # The fields of each `Layer`. Those by square give a place in `sets`.
    ("is_hop", "i1", MOST_LAYERS),
    ("quiet capture blockers gates", SET, MOST_LAYERS),
    ("shadows between behind", "i4", MOST_LAYERS, 256),
    ("sets", SET, MOST_SETS),
)

# A position, and from `size` on its moves. Nodes lie in an array, and each tries moves in the next.
NODE = Layout(
    ("men", SET, 2),
    ("turn rights skipped victim clock passes count limit present key", "i8"),
    ("kings checks runs", "i4", 2),
    ("cells", "i1", 256),
    ("held counts", "i2", 64),
    ("size first_drop total is_attacked watched outcome", "i8"),
    ("leaving entering", SET),
    ("watchers", "i2", 258),
    # An entry is a stem, which is a move but for its destination, and a set of destinations.
    ("stems", "i4", MOST_ENTRIES),
    ("targets", SET, MOST_ENTRIES),
)

GAME = Layout(
    ("seed drawn ply last claims counts stamp seen material past_size choices checks", "i8"),
    ("census", "i8", 64, 5),
    ("origins", "i1", 256),
    ("log past", "i8", LONGEST_GAME + 2),
    ("visits", "i8", VISITS, 2),
    ("ratings", "i8", RATINGS),
)

NODE_SIZE = NODE.dtype.itemsize
rules_at, node_at, game_at = RULES.finder(), NODE.finder(), GAME.finder()


def _copy(context: Any, builder: Any, _: Any, nodes: Any) -> None:
    size = context.get_constant(numba.intp, NODE.kind.offset("size"))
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
def is_among(pieces: int, cell: int) -> int:
    return pieces >> (cell & PIECE) & 1


@inner
def occupied(node: Record) -> Squares:
    return node.men[0] | node.men[1]


@inner
def men_of(node: Record, color: int, pieces: int) -> Squares:
    """Where one side has any of some pieces."""
    squares = nowhere()
    for square in node.men[color]:
        squares |= only(square if is_among(pieces, node.cells[square]) else -1)
    return squares


@inner
def man_of(rules: Record, cell: int, square: int) -> Record:
    return rules.roster[cell & PIECE, square & 255]


@inner
def mover_of(rules: Record, node: Record, move: int) -> int:
    """The cell of the man that moves, or is dropped."""
    origin = move >> 16
    return int(rules.slots[node.turn, origin & 31] if origin & DROP else node.cells[origin & 255])


@inner
def count_men(node: Record, pieces: int, held: int) -> int:
    count = 0
    while pieces:
        piece = lowest(pieces)
        pieces &= pieces - 1
        count += node.counts[piece] + held * node.held[piece]
    return count


@inner
def count_moves(node: Record) -> int:
    total = 0
    for entry in range(node.size):
        total += len(node.targets[entry])
    return total


@inner
def mixed(number: int) -> int:
    return next_output(number)[1]


@inner
def ended(result: int, color: int, ending: int) -> int:
    """The outcome that `WIN`, `LOSS` or `DRAW` is for a side."""
    return 4 * ending + (result if result > 1 else color ^ result)
