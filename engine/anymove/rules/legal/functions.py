"""Legal moves among function-form men. An enemy's function is asked again only after the moves
that touch a square that it read. Tests hold this equal to `legality_by_trial`.
"""

from functools import partial, reduce
from operator import or_

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.man import Man
from anymove.rules.legal.hops import hop_targets
from anymove.rules.legal.trial import targets_by_trial
from anymove.rules.moves.attacks import can_take_king, reach
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.moves.make_move import advance
from anymove.rules.moves.memory import (
    EN_PASSANT,
    READS_ANYTHING,
    READS_EN_PASSANT,
    Sketch,
    notes,
    recall,
)
from anymove.rules.state.state import State, after_passing, edit
from anymove.rules.state.steps import Targets


def function_targets(state: State) -> list[int]:
    if not state.placement & state.army.functions:
        return hop_targets(state)
    # En passant is already settled, so pawns are asked about their other moves without it.
    plain = edit(state) if state.en_passant else state
    sketch = Sketch(state, lambda: plain)
    targets = hop_targets(state, _own_targets(state, sketch))
    enemies = [man for man in state.theirs if man.ask]
    if not (state.king and enemies):
        return targets

    safe_from_rays = targets.copy()
    king_zone = state.king.bit | targets[state.ours.index(state.king)]
    touched = 0
    for bitboard in targets:
        touched |= bitboard
    passed = partial(after_passing, state)
    all_reads = 0
    for enemy in enemies:
        sketch.make_state = passed
        attacks, reads = recall(sketch, enemy)
        if reads == READS_ANYTHING or attacks & state.them:  # The latter breaks its contract.
            return targets_by_trial(state)
        if reads & (state.us | touched) or attacks & king_zone:
            reads = _guard(state, plain, sketch, targets, enemy, attacks, reads)
        all_reads |= reads
    if all_reads & READS_EN_PASSANT:
        _retry_double_steps(plain, sketch, safe_from_rays, targets)
    if state.placement & state.army.promoters[state.turn]:
        return _with_promotions(plain, sketch, enemies, targets)
    return targets


def _own_targets(state: State, sketch: Sketch) -> list[int]:
    us = state.us
    occupied = us | state.them
    free = state.army.full ^ us
    allowed = state.army.full ^ (state.their_king.bit if state.their_king else 0)
    targets = []
    for man in state.ours:
        if not man.ask:
            known = man.known_moves.get(occupied & man.move_mask)
            bitboard = (man.moves.reach(occupied) if known is None else known) & free
        elif state.en_passant and not man.is_pawn:
            bitboard = reach(state, man)
        elif (bitboard := recall(sketch, man)[0]) & us:
            bitboard = reach(state, man)  # Which reports that it captures its own man.
        targets.append(bitboard & allowed)
    return targets


def _guard(
    state: State,
    plain: State,
    sketch: Sketch,
    targets: list[int],
    enemy: Man,
    attacks_now: int,
    reads_now: int,
) -> int:
    """Take out the moves after which one enemy attacks the king. Gives all that it read."""
    king, board, full = state.king, sketch.board, state.army.full
    assert king
    all_reads = reads_now
    is_check = attacks_now & king.bit
    # Castling, en passant and promotions are tried elsewhere.
    tried = full ^ (state.us | enemy.bit)
    for index, man in enumerate(state.ours):
        pending = targets[index]
        if not pending or not (is_check or (man.bit | pending) & reads_now or man is king):
            continue
        pending &= tried
        if man.is_pawn or man.promotes:
            pending &= ~(man.promotes | en_passant_target(state, man))
        attacks, reads = (0, full) if man.bit & reads_now else (attacks_now, reads_now)
        while pending:
            # The last answer holds for every destination that it did not read.
            if attacks:
                exposing = attacks if man is king else full if attacks & king.bit else 0
                targets[index] &= ~(pending & ~reads & exposing)
            if not (pending := pending & reads):
                break
            bit = pending & -pending
            pending ^= bit
            destination = bit.bit_length() - 1
            taken = board[destination]
            board[man.square], board[destination] = None, man.piece
            sketch.make_state = partial(plain.army.referee.make, plain, index, destination, None)
            attacks, reads = recall(sketch, enemy)
            board[man.square], board[destination] = man.piece, taken
            all_reads |= reads
            if attacks & (bit if man is king else king.bit):
                targets[index] ^= bit
            if reads & bit:
                attacks, reads = 0, full
    return all_reads


def _retry_double_steps(
    plain: State, sketch: Sketch, safe_from_rays: list[int], targets: list[int]
) -> None:
    """So far no move gave an en passant square. Those that might are really made."""
    board = sketch.board
    sketch.make_state = partial(after_passing, plain)
    pawns = [man for man in plain.theirs if man.is_pawn]
    scope = reduce(or_, [pawn.scope for pawn in pawns if not pawn.ask], 0)
    asked = [(pawn, *notes(sketch, pawn)) for pawn in pawns if pawn.ask]
    for index, man in enumerate(plain.ours):
        for destination, skipped in man.skips.items():
            bit = safe_from_rays[index] & BIT[destination] & ~man.promotes
            if not bit or board[skipped]:
                continue
            taken = board[destination]
            board[man.square], board[destination], board[EN_PASSANT] = None, man.piece, skipped
            sketch.make_state = partial(plain.army.referee.make, plain, index, destination, None)
            might_take = scope & BIT[skipped] or _might_take(sketch, asked, skipped, man.bit | bit)
            board[man.square], board[destination], board[EN_PASSANT] = man.piece, taken, None
            if might_take and (after := advance(plain, index, destination)).en_passant:
                targets[index] = targets[index] & ~bit | (0 if can_take_king(after) else bit)


def _might_take(
    sketch: Sketch, pawns: list[tuple[Man, int, set[int]]], skipped: int, moved: int
) -> bool:
    """Each pawn comes with what it read before, and the skipped squares that it ignores there."""
    for pawn, reads_before, ignored in pawns:
        if skipped in ignored and not reads_before & moved:
            continue
        targets, reads = recall(sketch, pawn)
        if targets & BIT[skipped] or reads == READS_ANYTHING:
            return True
        if reads == reads_before and not reads & moved:
            ignored.add(skipped)
    return False


def _with_promotions(
    plain: State, sketch: Sketch, enemies: list[Man], targets: list[int]
) -> Targets:
    """A ray sees only that a square is occupied, but a function may see by what."""
    king, board = plain.king, sketch.board
    assert king
    result, promotions = Targets(targets), {}
    for index, man in enumerate(plain.ours):
        for destination in squares_of(targets[index] & man.promotes):
            taken, choices = board[destination], []
            left = [enemy for enemy in enemies if enemy.square != destination]
            for letter in man.choices(destination):
                landed = (man.becomes[letter] if letter else man.peers)[destination]
                board[man.square], board[destination] = None, landed.piece
                sketch.make_state = partial(
                    plain.army.referee.make, plain, index, destination, letter
                )
                if not any(
                    recall(sketch, enemy)[0] & (landed if man is king else king).bit
                    for enemy in left
                ):
                    choices.append(letter)
            board[man.square], board[destination] = man.piece, taken
            promotions[index, destination] = tuple(choices)
            if not choices:
                result[index] ^= BIT[destination]
    result.choices = promotions
    return result
