"""Where a man may go and whom it attacks, checks aside, in either form of generator."""

from anymove.rules.man import Man
from anymove.rules.state import State, suppose


def reach(state: State, man: Man) -> int:
    """The targets of one of the mover's men."""
    if man.ask:
        return man.ask(state, man.square)
    return man.moves.reach(state.us | state.them) & ~state.us


def can_take_king(state: State) -> bool:
    """Whether the mover attacks the waiting king, which no legal move may allow."""
    if state.their_king is None:
        return False
    bit = state.their_king.bit
    return any(reach(state, man) & bit for man in state.ours if man.scope & bit)


def checkers(state: State) -> list[Man]:
    if state.king is None:
        return []
    bit = state.king.bit
    if state.laws.tabled:
        occupied = state.us | state.them
        return [
            man for man in state.theirs if man.scope & bit and man.attacks.reach(occupied) & bit
        ]
    passed = suppose(state, state.turn ^ 1)
    return [man for man in passed.ours if man.scope & bit and reach(passed, man) & bit]
