"""Bringing a man in from the pocket: dropped on an empty square, or gated behind a move."""

from anymove.board.piece import Piece
from anymove.board.shape.bitboard import BIT
from anymove.rules.moves.castling import castling_pair
from anymove.rules.moves.make_move import advance
from anymove.rules.state.state import State, after_passing, edit, walls_of
from anymove.rules.state.steps import index_at


def drop_targets(state: State, allowed: int) -> list[int]:
    """For each piece that the mover's pocket can hold, where among `allowed` it may be put."""
    empty, placement = allowed & ~(state.us | state.them | walls_of(state)), state.placement
    held = state.army.tallies.holdings[state.turn]
    return [zone & empty if placement & bits else 0 for bits, zone in held]


def blocking_squares(state: State) -> int:
    """Where a dropped man leaves the king safe from rays: anywhere, unless it is in check."""
    king, occupied, squares = state.king, state.us | state.them, -1
    if king is None:
        return squares
    bit = king.bit
    for enemy in state.theirs:
        if enemy.ray_scope & bit:
            for between in enemy.lines[king.square]:
                if not between & occupied:
                    squares &= between
    return squares


def drop(state: State, piece: Piece, square: int) -> State:
    army = state.army
    after = after_passing(state, 0, [army.men[piece][square]])
    after.placement += army.tallies.bits(piece, -1)
    # A drop cannot be taken back. Where no rule watches the clock, it runs on, as in python-chess.
    after.halfmove_clock = 0 if army.roles.move_rule else state.halfmove_clock + 1
    return after


def gate(state: State, index: int, destination: int, letter: str) -> State:
    """The state after a move that brings a man in on the square that it leaves."""
    man = state.ours[index]
    origin, destination = castling_pair(state, (index, destination, None)) or (
        man.square,
        destination,
    )
    moved = advance(state, index_at(state, origin), destination)
    piece = Piece(man.piece.color, letter)
    after = edit(moved, BIT[man.square], [state.army.men[piece][man.square]])
    after.placement += state.army.tallies.bits(piece, -1)
    after.halfmove_clock = 0
    return after
