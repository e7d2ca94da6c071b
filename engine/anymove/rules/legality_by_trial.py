"""Legality for any generator: make each move, and see whether the king can be captured.

It is slow and plainly right, and the tables in `legality` are tested against it.
"""

from anymove.board.bitboard import BIT, squares_of
from anymove.rules.attacks import can_take_king, reach
from anymove.rules.castling import castling_targets
from anymove.rules.make_move import advance
from anymove.rules.state import State, edit


def targets_by_trial(state: State) -> list[int]:
    """The legal targets of each of the mover's men."""
    # En passant is already settled, so pawns are asked about their other moves without it.
    plain = edit(state) if state.en_passant else state
    their_king = state.their_king.bit if state.their_king else 0
    all_targets = []
    for index, man in enumerate(state.ours):
        targets = reach(plain if man.is_pawn else state, man) & ~their_king
        for destination in squares_of(targets if state.king else 0):
            if BIT[destination] & man.promotes:
                legal = bool(legal_promotions(plain, index, destination))
            else:
                legal = not can_take_king(advance(plain, index, destination))
            if not legal:
                targets ^= BIT[destination]
        if state.en_passant and state.en_passant.captors & man.bit:
            targets |= BIT[state.en_passant.square]
        if man is state.king:
            targets |= castling_targets(state, man)
        all_targets.append(targets)
    return all_targets


def legal_promotions(state: State, index: int, destination: int) -> tuple[str, ...]:
    """What a pawn with this target may become. A ray sees only that a square is occupied, but a
    function may see by what."""
    promotions = state.army.promotions
    if not state.placement & state.army.functions:
        return promotions
    return tuple(
        promotion
        for promotion in promotions
        if not can_take_king(advance(state, index, destination, promotion))
    )
