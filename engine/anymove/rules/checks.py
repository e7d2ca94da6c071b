"""Which of the legal moves give check."""

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, narrowed, steps


def checking_steps(state: State, targets: list[int]) -> list[Step]:
    referee, roles = referee_of(state), state.army.roles
    if not (roles.royal[state.turn ^ 1] or roles.last_royals.kinds):
        return []
    suspects = steps(state, narrowed(targets, _might_check(state, targets)))
    return [step for step in suspects if referee.checkers(referee.advance(state, *step))]


def _might_check(state: State, targets: list[int]) -> list[int]:
    """Those of the targets that are worth trying."""
    army, king, occupied = state.army, state.their_king, state.us | state.them
    is_unusual = state.placement & (army.functions | army.hoppers) or referee_of(state).has_effects
    if king is None or is_unusual or army.roles.last_royals.kinds:
        return targets
    screens = 0  # A man that leaves one of these squares may uncover a check.
    for man in state.ours:
        for between in man.lines[king.square] if man.scope & king.bit else ():
            if (between & occupied).bit_count() <= 1:
                screens |= between or -1
    special = state.us | (BIT[state.en_passant.square] if state.en_passant else 0)
    suspects = targets.copy()
    for index, man in enumerate(state.ours):
        if targets[index] and not man.bit & screens:
            suspects[index] &= man.promotes | special
            if aimed := targets[index] & army.aim(man.piece, king.square):
                for square in squares_of(aimed):
                    if man.peers[square].attacks.reach(occupied ^ man.bit) & king.bit:
                        suspects[index] |= BIT[square]
    return suspects
