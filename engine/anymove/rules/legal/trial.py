"""Legality for any generator: make each move, and see whether the king can be captured.

It is slow and plainly right, and the faster ways are tested against it.
"""

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.rules.moves.attacks import can_take_king, reach
from anymove.rules.moves.castling import castling_targets
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.state.state import State, edit
from anymove.rules.state.steps import Targets


def targets_by_trial(state: State) -> Targets:
    # En passant is already settled, so pawns are asked about their other moves without it.
    plain = edit(state) if state.en_passant else state
    their_king = state.their_king.bit if state.their_king else 0
    all_targets, promotions = Targets(), {}
    for index, man in enumerate(state.ours):
        targets = reach(plain if man.is_pawn else state, man) & ~their_king
        for destination in squares_of(targets if state.king else 0):
            if BIT[destination] & man.promotes:
                promotions[index, destination] = _legal_promotions(plain, index, destination)
                legal = bool(promotions[index, destination])
            else:
                legal = not can_take_king(state.army.referee.make(plain, index, destination, None))
            if not legal:
                targets ^= BIT[destination]
        if man is state.king:
            targets |= castling_targets(state, man)
        all_targets.append(targets | en_passant_target(state, man))
    all_targets.choices = promotions
    return all_targets


def _legal_promotions(state: State, index: int, destination: int) -> tuple[str | None, ...]:
    return tuple(
        promotion
        for promotion in state.ours[index].choices(destination)
        if not can_take_king(state.army.referee.make(state, index, destination, promotion))
    )
