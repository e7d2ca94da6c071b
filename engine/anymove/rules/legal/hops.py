"""Legal moves against hoppers. Pins do not cover them, since a move can also supply a hurdle."""

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.man import Man
from anymove.rules.legal.rays import ray_targets
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.state.state import State


def hop_targets(state: State, targets: list[int] | None = None) -> list[int]:
    """`ray_targets`, without the moves after which a hop attacks the king."""
    targets = ray_targets(state, targets)
    king = state.king
    if king and state.placement & state.army.hoppers:
        for enemy in state.theirs:
            if king.square in enemy.hops:
                _guard(state, targets, king, enemy)
    return targets


def _guard(state: State, targets: list[int], king: Man, hopper: Man) -> None:
    """Try the moves that end on the hopper's line. All others of one man come to the same."""
    occupied = state.us | state.them
    line, attacks = hopper.hops[king.square], hopper.hop_attacks.reach
    is_check = attacks(occupied) & king.bit
    for index, man in enumerate(state.ours):
        if man is king or not (is_check or (man.bit | targets[index]) & line):
            continue
        left = occupied ^ man.bit
        # The hopper's capture, and en passant, which was tried when it was opened, are safe.
        doubtful = targets[index] & ~hopper.bit & ~en_passant_target(state, man)
        if doubtful & ~line and attacks(left) & king.bit:
            targets[index] ^= doubtful & ~line
        for destination in squares_of(doubtful & line):
            if attacks(left | BIT[destination]) & king.bit:
                targets[index] ^= BIT[destination]
