"""Which of the legal moves give check."""

from anymove.board.shape.bitboard import BIT
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, narrowed, steps


def checking_steps(state: State, targets: list[int]) -> list[Step]:
    referee, roles = referee_of(state), state.army.roles
    if not (roles.royal[state.turn ^ 1] or roles.last_royals.kinds):
        return []
    suspects = steps(state, narrowed(targets, map(int.__and__, targets, _might_check(state))))
    return [step for step in suspects if referee.checkers(referee.advance(state, *step))]


def _might_check(state: State) -> list[int]:
    """For each man and each piece in the pocket, the destinations that are worth trying."""
    army, king = state.army, state.their_king
    drops = [-1] * len(army.tallies.pocketed[state.turn])
    is_unusual = state.placement & (army.functions | army.hoppers) or referee_of(state).has_effects
    if king is None or is_unusual or army.roles.last_royals.kinds:
        return [-1] * len(state.ours) + drops
    screens = 0  # A man that leaves one of these squares may uncover a check.
    for man in state.ours:
        for between in man.lines[king.square] if man.scope & king.bit else ():
            if (between & (state.us | state.them)).bit_count() <= 1:
                screens |= between or -1
    special = state.us | (BIT[state.en_passant.square] if state.en_passant else 0)
    return [
        -1 if man.bit & screens else army.aim(man.piece, king.square) | man.promotes | special
        for man in state.ours
    ] + drops
