"""Legal moves from the tables: checks, pins and the king's safety, without trying a move."""

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.rules.moves.castling import castling_targets
from anymove.rules.state.state import State


def ray_targets(state: State, targets: list[int] | None = None) -> list[int]:
    """The legal targets of each of the mover's men, as bitboards in the order of `state.ours`.

    It knows rays only. Given `targets`, it narrows those instead of looking the men's up.
    This is the hottest loop there is, hence the tables are read in line.
    """
    us = state.us
    occupied = us | state.them
    if targets is None:
        free = state.army.full ^ us
        targets = []
        for man in state.ours:
            try:
                targets.append(man.known_moves[occupied & man.move_mask] & free)
            except KeyError:
                targets.append(man.moves.reach(occupied) & free)
    king = state.king
    if king is None:
        return _with_en_passant(state, targets)

    king_bit = king.bit
    king_index = (us & king.below).bit_count()
    steps = targets[king_index]
    zone = steps | king_bit
    without_king = occupied ^ king_bit  # So that it cannot step back along a line of check.
    checked = False
    for enemy in state.theirs:
        if not enemy.ray_scope & zone:
            continue
        scope = enemy.ray_scope
        if scope & steps:
            try:
                steps ^= steps & enemy.known_attacks[without_king & enemy.attack_mask]
            except KeyError:
                steps ^= steps & enemy.attacks.reach(without_king)
        if scope & king_bit:
            # An open line is a check, and one with a single man of ours on it is a pin.
            for between in enemy.lines[king.square]:
                blockers = between & occupied
                if not blockers:
                    checked = True
                    answers = between | enemy.bit
                    for index in range(len(targets)):
                        targets[index] &= answers
                elif blockers & us and blockers.bit_count() == 1:
                    targets[(us & blockers - 1).bit_count()] &= between | enemy.bit

    if state.castling and not checked:
        steps |= castling_targets(state, king)
    targets[king_index] = steps
    return _with_en_passant(state, targets) if state.en_passant else targets


def _with_en_passant(state: State, targets: list[int]) -> list[int]:
    if right := state.en_passant:
        for origin in squares_of(right.captors):
            targets[(state.us & BIT[origin] - 1).bit_count()] |= BIT[right.square]
    return targets
