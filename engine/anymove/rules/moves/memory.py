"""Remembering what function-form generators answer, by the squares that they read.

A function that finds the same on every square that it read before would take the same course
again, so it need not be asked. One that reads anything else, such as a clock, is always asked.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.state.state import State

# How many answers are kept, on average, for each function-form man. Few old ones are needed again,
# and a small memory stays in the processor's cache.
ANSWERS_A_MAN = 6

# The en passant square is read like one more square of the board.
EN_PASSANT = "en passant"
READS_EN_PASSANT = BIT[-1] << 1
READS_ANYTHING = -1

_READ_BITS: dict[int | str, int] = {**dict(enumerate(BIT)), EN_PASSANT: READS_EN_PASSANT}


@lru_cache(maxsize=16)
def _empty(mask: int) -> dict[int | str, Any]:
    return dict.fromkeys([*squares_of(mask), EN_PASSANT])


class Sketch:
    """A board on which moves are tried in place. `make_state` builds the real position, which is
    needed only if a function asks for more than the board."""

    __slots__ = ("army", "board", "make_state")

    def __init__(self, state: State, make_state: Callable[[], State]) -> None:
        self.army = state.army
        self.make_state = make_state
        self.board = board = _empty(state.army.full).copy()
        for man in state.ours:
            board[man.square] = man.piece
        for man in state.theirs:
            board[man.square] = man.piece


# An answer holds wherever `read(board) == found`. It is a list, to tell it from a fork at a glance:
# `read`, `found`, the result, the squares that `read` looks at, and its `notes`.
_Answer = list[Any]


def recall(sketch: Sketch, man: Man) -> tuple[int, int]:
    """The targets of a function-form man, and the squares that decide them, as bitboards.

    A man's memory is a tree. Each fork is a square on which two answers' boards differed, with
    a branch for each piece that has been found there.
    """
    board = sketch.board
    node: Any = man.memory.get(None)
    while node.__class__ is tuple:
        node = node[1].get(board[node[0]])
    if node and node[0](board) == node[1]:
        return node[2]  # type: ignore[no-any-return]
    return _learn(sketch, man)


def notes(sketch: Sketch, man: Man) -> tuple[int, set[int]]:
    """What a man reads just now, and a set that is kept for as long as it finds the same there."""
    reads, board = recall(sketch, man)[1], sketch.board
    node: Any = man.memory.get(None)
    while node.__class__ is tuple:
        node = node[1].get(board[node[0]])
    return reads, node[4] if node and node[0](board) == node[1] else set()


def _learn(sketch: Sketch, man: Man) -> tuple[int, int]:
    """Ask the function, and put its answer where `recall` looked in vain."""
    board, branches, key = sketch.board, man.memory, None
    node: Any = branches.get(key)
    while node.__class__ is tuple:
        square, branches = node
        node = branches.get(key := board[square])
    assert man.watch
    targets, reads = man.watch(sketch, man)
    targets &= man.scope
    if reads is None:
        return targets, READS_ANYTHING
    touched = 0
    for square in reads:
        touched |= _READ_BITS[square]
    reads += man.square, man.square  # So that `itemgetter` gives a tuple however little was read.
    read, result = itemgetter(*reads), (targets, touched)
    answer: _Answer = [read, read(board), result, reads, set()]
    if node:
        for square, piece in zip(node[3], node[1]):  # noqa: B905
            if board[square] != piece:
                branches[key] = square, {piece: node, board[square]: answer}
                break
    else:
        branches[key] = answer
    army = sketch.army
    army.room -= 1
    if army.room < 0:
        _forget(army)
    return result


def _forget(army: Army) -> None:
    army.room = ANSWERS_A_MAN * army.functions.bit_count()
    for peers in army.men.values():
        for man in peers:
            man.memory.clear()
