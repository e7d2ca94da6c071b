"""Checks where a side may have several royal men, or where not every attack on one counts."""

from collections.abc import Iterator

from anymove.board.shape.bitboard import squares_of
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import reach
from anymove.rules.referee.referee import ConditionCalls, referee_of
from anymove.rules.state.state import State, after_passing


def is_legal(state: State, index: int, destination: int, promotion: str | None) -> bool:
    """A move may neither leave a royal man in check, nor do away with the mover's last one."""
    referee = referee_of(state)
    after = referee.make(state, index, destination, promotion)
    if after.their_king or any(man.is_royal for man in after.theirs):
        return not referee.can_take_royal(after)
    return not any(man.is_royal for man in state.ours)


def can_take(calls: ConditionCalls, state: State) -> bool:
    return any(_attackers(calls, state, state))


def checkers(calls: ConditionCalls, state: State) -> list[Man]:
    if state.king and not any(man.scope & state.king.bit for man in state.theirs):
        return []
    return list(_attackers(calls, after_passing(state), state))


def _attackers(calls: ConditionCalls, state: State, shown: State) -> Iterator[Man]:
    """The mover's men that check the waiting side. Conditions are asked about `shown`."""
    king = state.their_king
    royals = king.bit if king else sum([man.bit for man in state.theirs if man.is_royal])
    for man in state.ours:
        if man.scope & royals:
            for royal in squares_of(reach(state, man) & royals):
                if all(gives(shown, man.square, royal) for gives in calls.gives_check):
                    yield man
                    break
