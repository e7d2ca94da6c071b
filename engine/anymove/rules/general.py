"""Legality for any generator: make each move, and see whether the king can be captured.

It is slow and plainly right, and the tables in `legality` are tested against it.
"""

from anymove.board.bitboard import BIT, squares_of
from anymove.rules.attacks import can_take_king, checkers, reach
from anymove.rules.castling import Castling, castle, castlings
from anymove.rules.making import advance
from anymove.rules.man import Man
from anymove.rules.state import State, man_at, suppose


def general_targets(state: State) -> list[int]:
    """The legal targets of each of the mover's men."""
    # En passant is already settled, so pawns are asked about their other moves without it.
    plain = suppose(state, state.turn) if state.captors else state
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
        if state.en_passant is not None and state.captors & man.bit:
            targets |= BIT[state.en_passant]
        if man is state.king:
            for castling in castlings(man.square, state.castling & state.us):
                if _may_castle(state, man, castling):
                    targets |= BIT[castling.rook]
        all_targets.append(targets)
    return all_targets


def legal_promotions(state: State, index: int, destination: int) -> tuple[str, ...]:
    """What a pawn with this target may become. A ray sees only that a square is occupied, but a
    function may see by what."""
    promotions = state.laws.promotions
    if not state.placement & state.laws.functions:
        return promotions
    return tuple(
        promotion
        for promotion in promotions
        if not can_take_king(advance(state, index, destination, promotion))
    )


def _may_castle(state: State, king: Man, castling: Castling) -> bool:
    if castling.clear & (state.us | state.them) or checkers(state):
        return False
    for square in squares_of(castling.crossed):
        passing = suppose(state, state.turn ^ 1, king.bit | BIT[square], [king.peers[square]])
        if can_take_king(passing):
            return False
    rook = man_at(state, castling.rook)
    assert rook is not None
    return not can_take_king(castle(state, king, rook))
