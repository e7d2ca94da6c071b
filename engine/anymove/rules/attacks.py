"""Where a man may go and whom it attacks, checks aside, in either form of generator."""

from anymove.rules.man import Man
from anymove.rules.state import State, after_passing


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
    for man in state.ours:  # noqa: SIM110
        if man.scope & bit and reach(state, man) & bit:
            return True
    return False


def checkers(state: State) -> list[Man]:
    if state.king is None:
        return []
    bit = state.king.bit
    suspects = [man for man in state.theirs if man.scope & bit]
    if not suspects:
        return suspects
    if state.placement & state.laws.functions:
        passed = after_passing(state)
        return [man for man in suspects if reach(passed, man) & bit]
    occupied = state.us | state.them
    return [man for man in suspects if man.attacks.reach(occupied) & bit]
