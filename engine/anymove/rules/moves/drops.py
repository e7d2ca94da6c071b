"""Dropping a piece from the pocket onto an empty square."""

from anymove.board.bitboard import FULL, RANKS
from anymove.board.piece import PAWN, Piece, home_rank
from anymove.rules.state.state import State, after_passing


def drop_targets(state: State) -> list[int]:
    """For each piece that the mover's pocket can hold, where it may be put, checks aside."""
    army, placement = state.army, state.placement
    empty = FULL ^ (state.us | state.them)
    # No pawn goes where it would promote, and as a rule none to its own back rank.
    for_pawns = empty & ~army.roles.promotion_squares[state.turn]
    if not army.roles.home_rank_pawns:
        for_pawns &= ~RANKS[home_rank(state.turn)]
    return [
        (for_pawns if piece.letter == PAWN else empty) if army.tallies.read(placement, piece) else 0
        for piece in army.tallies.pocketed[state.turn]
    ]


def blocking_squares(state: State) -> int:
    """Where a dropped man leaves the king safe from rays: anywhere, unless it is in check."""
    king, occupied, squares = state.king, state.us | state.them, FULL
    if king is None:
        return squares
    for enemy in state.theirs:
        if enemy.ray_scope & king.bit:
            for between in enemy.lines[king.square]:
                if not between & occupied:
                    squares &= between
    return squares


def drop(state: State, piece: Piece, square: int) -> State:
    army = state.army
    tallies = state.tallies + army.tallies.bits(piece, -1)
    # A drop cannot be taken back. Where no rule watches the clock, it runs on, as in python-chess.
    clock = 0 if army.roles.move_rule else state.halfmove_clock + 1
    man = army.men[piece][square]
    return after_passing(state, 0, [man], tallies=tallies, halfmove_clock=clock)
