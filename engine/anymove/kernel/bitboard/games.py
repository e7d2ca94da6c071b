"""Compiled random games: the same, move for move, as Python plays with the uniform picker."""

from typing import NamedTuple

import numpy as np

from anymove.board.rng import GAMMA
from anymove.board.shape.bitboard import DARK_SQUARES, FULL
from anymove.kernel.bitboard.arrays import Tables
from anymove.kernel.bitboard.layout import BOARD, COLORBOUND, MATING, NONE, ROYAL, WEAK_ALONE
from anymove.kernel.bitboard.legality import in_check, legal_targets, man_on
from anymove.kernel.bitboard.make_move import advance
from anymove.kernel.jit import (
    Array,
    Record,
    entry,
    inner,
    lowest,
    popcount,
    shift_down,
    signed,
    times,
    unsigned,
)
from anymove.kernel.rng import below
from anymove.pieces.roles import FIFTY_MOVES, SEVENTYFIVE_MOVES
from anymove.rules.moves.make_move import REMEMBERED_TURNS

# The boards of a game go round a ring that is long enough for repetition.
RING = 1 << 15
_VISIT_BITS = 10
# The kernel returns after this many plies, so that Python can see Ctrl-C.
PLIES_A_CALL = 4096
ENDINGS = (
    "checkmate",
    "no-moves",
    "insufficient-material",
    "stalemate",
    "seventyfive-moves",
    "fivefold-repetition",
    "fifty-moves",
    "threefold-repetition",
)
_MATE, _NO_MOVES, _MATERIAL, _STALEMATE, _SEVENTYFIVE, _FIVEFOLD, _FIFTY, _THREEFOLD = range(8)

# A logged ply: origin, destination, the piece that moved and the one that landed, in six bits
# each, and then these.
CAPTURES, CASTLES, CHECKS = 1 << 24, 1 << 25, 1 << 26

_MIXER = signed(GAMMA)
_DARK_SQUARES = signed(DARK_SQUARES & FULL)


class Buffers(NamedTuple):
    """The memory that games are played in."""

    boards: Array
    visits: Array
    targets: Array
    log: Array


def allocate(logged: bool) -> Buffers:
    return Buffers(
        np.zeros(RING, BOARD),
        np.zeros(1 << _VISIT_BITS, np.int64),
        np.zeros(64, np.int64),
        np.zeros((2, PLIES_A_CALL if logged else 0), np.int64),
    )


@inner
def _is_insufficient(tables: Tables, board: Record) -> bool:
    men = board.us | board.them
    weakness, weak = WEAK_ALONE | COLORBOUND, 0
    while men:
        square = lowest(men)
        men &= men - 1
        material = man_on(tables, board, square).material
        if material == MATING:
            return False
        if material != ROYAL:
            weakness &= material
            weak |= 1 << square
    if weakness & WEAK_ALONE and popcount(weak) <= 1:
        return True
    return weakness & COLORBOUND != 0 and not (weak & _DARK_SQUARES and weak & ~_DARK_SQUARES)


@inner
def _may_repeat(visits: Array, board: Record, ply: int) -> bool:
    """Note this ply under a hash of the occupied squares, and say whether the last was recent."""
    mixed = times(times(board.us, _MIXER) ^ board.them, _MIXER)
    slot = unsigned(shift_down(mixed, 64 - _VISIT_BITS))
    since, visits[slot] = ply - visits[slot], ply
    return unsigned(since) <= unsigned(board.reversible)


@inner
def _repetitions(boards: Array, ply: int) -> int:
    """How often this position has stood on the board before."""
    board = boards[unsigned(ply & RING - 1)]
    count = 0
    for back in range(4, min(board.reversible, 2 * REMEMBERED_TURNS) + 1, 2):
        earlier = boards[unsigned(ply - back & RING - 1)]
        if earlier.us == board.us and earlier.them == board.them:
            men = board.us | board.them
            while men and earlier.men[lowest(men)] == board.men[lowest(men)]:
                men &= men - 1
            if men == 0 and earlier.en_passant == board.en_passant:
                count += 1
    return count


@inner
def _ending(tables: Tables, game: Buffers, ply: int, count: int, mating: int, claims: bool) -> int:
    board = game.boards[unsigned(ply & RING - 1)]
    if not count and board.king == NONE:
        return _NO_MOVES
    if not count and in_check(tables, board):
        return _MATE
    if not mating and _is_insufficient(tables, board):
        return _MATERIAL
    if not count:
        return _STALEMATE
    if board.halfmove_clock >= SEVENTYFIVE_MOVES:
        return _SEVENTYFIVE
    repetitions = _repetitions(game.boards, ply) if _may_repeat(game.visits, board, ply) else 0
    if repetitions >= 4:
        return _FIVEFOLD
    if claims and board.halfmove_clock >= FIFTY_MOVES:
        return _FIFTY
    return _THREEFOLD if claims and repetitions >= 2 else NONE


@inner
def _nth_move(tables: Tables, board: Record, targets: Array, number: int) -> tuple[int, int, int]:
    """The origin, destination and landing piece of a move, counted in canonical order."""
    men = board.us
    choices = tables.promotions.shape[1]
    while True:
        origin = lowest(men)
        men &= men - 1
        bitboard = targets[unsigned(origin)]
        promoting = bitboard & man_on(tables, board, origin).promotes
        count = popcount(bitboard) + popcount(promoting) * (choices - 1)
        if number < count:
            break
        number -= count
    while True:
        destination = lowest(bitboard)
        bitboard &= bitboard - 1
        if promoting >> destination & 1:
            if number < choices:
                return origin, destination, tables.promotions[board.turn, number]
            number -= choices
        elif number == 0:
            return origin, destination, board.men[origin]
        else:
            number -= 1


@inner
def _describe(board: Record, targets: Array, origin: int, destination: int) -> tuple[int, int]:
    """A move's flags, and what its notation needs: its rivals, or a castling king's targets."""
    bit = 1 << destination
    if board.us & bit:
        return CASTLES, targets[origin]
    rivals = 0
    men = board.us ^ 1 << origin
    while men:
        other = lowest(men)
        men &= men - 1
        if targets[other] & bit and board.men[other] == board.men[origin]:
            rivals |= 1 << other
    takes_en_passant = destination == board.en_passant and board.captors >> origin & 1
    return CAPTURES if board.them & bit or takes_en_passant else 0, rivals


@entry
def play_on(
    tables: Tables,
    game: Buffers,
    seed: int,
    drawn: int,
    ply: int,
    last_ply: int,
    claims: bool,
) -> tuple[int, int, int]:
    """Play from `ply` until the game ends or `last_ply` is reached, into the log if it has room.

    Gives the ending's number or NONE, the ply reached, and the random words drawn by then.
    """
    boards, _, targets, log = game
    first_ply = ply
    mating = 0  # Some of the men that can mate: while one is left, material is no question.
    while True:
        board = boards[unsigned(ply & RING - 1)]
        count = legal_targets(tables, board, targets)
        ending = _ending(tables, game, ply, count, mating, claims)
        if ending != NONE or ply == last_ply:
            return ending, ply, drawn
        number, drawn = below(seed, drawn, count)
        origin, destination, piece = _nth_move(tables, board, targets, number)
        ply += 1
        boards[unsigned(ply & RING - 1)] = board
        after = boards[unsigned(ply & RING - 1)]
        advance(tables, board, after, origin, destination, piece)
        after.move = origin | destination << 6
        mating &= (after.us | after.them) & ~(1 << origin | 1 << destination)
        can_mate = tables.men[unsigned(64 * piece + destination)].material == MATING
        mating |= (can_mate << destination) & ~board.us
        if log.size:
            flags, detail = _describe(board, targets, origin, destination)
            flags |= CHECKS if in_check(tables, after) else 0
            move = after.move | board.men[origin] << 12 | piece << 18
            log[0, ply - 1 - first_ply], log[1, ply - 1 - first_ply] = move | flags, detail


@entry
def recap(boards: Array, ply: int, numbers: Array) -> tuple[int, int, int, int, int, int]:
    """Describe the earliest position that counts for repetition at `ply`, and the moves since.

    `numbers` gets the men and then the moves. Gives how many there are of each, and that
    position's castling rooks, clock, en passant square and captors.
    """
    back = min(boards[ply & RING - 1].reversible, 2 * REMEMBERED_TURNS)
    board = boards[ply - back & RING - 1]
    men = board.us | board.them
    count = popcount(men)
    for index in range(count):
        numbers[index] = 64 * board.men[lowest(men)] + lowest(men)
        men &= men - 1
    for index in range(back):
        numbers[count + index] = boards[ply - back + 1 + index & RING - 1].move
    return count, back, board.castling, board.halfmove_clock, board.en_passant, board.captors
