"""Legal moves from the tables: checks, pins and the king's safety, without trying a move."""

from anymove.board.bitboard import BIT, FULL, squares_of
from anymove.rules.castling import castlings
from anymove.rules.general import general_targets, legal_promotions
from anymove.rules.man import Man
from anymove.rules.state import State

_popcount = int.bit_count


def legal_targets(state: State) -> list[int]:
    """The legal targets of each of the mover's men, as bitboards in the order of `state.ours`.

    This is the hottest loop there is, hence the tables are read in line.
    """
    if state.placement & state.laws.functions:
        return general_targets(state)
    us = state.us
    occupied = us | state.them
    free = FULL ^ us
    targets = []
    for man in state.ours:
        try:
            targets.append(man.known_moves[occupied & man.move_mask] & free)
        except KeyError:
            targets.append(man.moves.reach(occupied) & free)
    king = state.king
    if king is None:
        return targets

    crown = king.bit
    king_index = (us & king.below).bit_count()
    steps = targets[king_index]
    zone = steps | crown
    without_king = occupied ^ crown  # A king is no shelter for the squares behind it.
    checked = False
    for enemy in state.theirs:
        if not enemy.scope & zone:
            continue
        scope = enemy.scope
        if scope & steps:
            try:
                steps ^= steps & enemy.known_attacks[without_king & enemy.attack_mask]
            except KeyError:
                steps ^= steps & enemy.attacks.reach(without_king)
        if scope & crown:
            # Each line narrows the moves by itself, since one move may answer several.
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
        steps |= _castling_targets(state, king, occupied)
    targets[king_index] = steps
    if state.en_passant is not None:
        for origin in squares_of(state.captors):
            targets[(us & BIT[origin] - 1).bit_count()] |= BIT[state.en_passant]
    return targets


def _castling_targets(state: State, king: Man, occupied: int) -> int:
    """The rooks with which a king that is not in check may castle."""
    rooks = 0
    for rook, king_to, rook_to, clear, crossed in castlings(king.square, state.castling & state.us):
        if clear & occupied:
            continue
        landing = BIT[king_to]
        route = crossed | landing
        passing = occupied ^ king.bit
        castled = passing ^ BIT[rook] | BIT[rook_to]  # The rook may have been the king's shield.
        for enemy in state.theirs:
            if enemy.scope & route and (
                enemy.attacks.reach(passing) & crossed or enemy.attacks.reach(castled) & landing
            ):
                break
        else:
            rooks |= BIT[rook]
    return rooks


def count_moves(state: State, targets: list[int]) -> int:
    count = sum(map(_popcount, targets))
    if state.placement & state.laws.promoters[state.turn]:
        for index, man in enumerate(state.ours):
            if promoting := targets[index] & man.promotes:
                for destination in squares_of(promoting):
                    count += len(legal_promotions(state, index, destination)) - 1
    return count
