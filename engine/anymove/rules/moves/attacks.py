"""Where a man may go and whom it attacks, checks aside, in either form of generator."""

from anymove.board.piece import COLORS, Piece
from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.man import Man
from anymove.rules.state.state import State, after_passing, edit, walls_of


def reach(state: State, man: Man) -> int:
    """The targets of one of the mover's men."""
    if man.forms:
        targets = 0
        for form in _forms_now(state, man):
            targets |= reach(state, form)
        return targets
    own = state.us | walls_of(state)
    if man.ask:
        return man.ask(state if own == state.us else _walled_in(state), man.square) & man.scope
    return man.moves.reach(own | state.them) & ~own


def _walled_in(state: State) -> State:
    """A function knows no walls, so it is shown men of its own side in their place."""
    blockers = state.army.men[Piece(COLORS[state.turn], state.army.blocker)]
    walled = edit(state, 0, [blockers[square] for square in squares_of(walls_of(state))])
    walled.en_passant = state.en_passant
    return walled


def _forms_now(state: State, man: Man) -> list[Man]:
    answers = [moves_as(state, man) for moves_as in state.army.referee.calls.moves_as]
    if answers.count(None) == len(answers):
        return [man.forms[man.piece.letter]]
    return [form for forms in answers for form in forms or ()]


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
    found = []
    for man in state.theirs:
        if not man.scope & bit:
            continue
        # A function is asked only about the side to move.
        seen = (
            reach(after_passing(state), man)
            if man.ask
            else man.attacks.reach(state.us | state.them)
        )
        if seen & bit:
            found.append(man)
    return found


def attackers(state: State, square: int, color: int) -> list[Man]:
    """The men of a colour that could capture an enemy on a square, whatever is there now."""
    bit = BIT[square]
    men, enemies = (state.ours, state.them) if color == state.turn else (state.theirs, state.us)
    suspects = [man for man in men if man.scope & bit and man.bit != bit]
    if not any(man.ask or man.forms for man in suspects):
        occupied = state.us | state.them | walls_of(state)
        return [man for man in suspects if man.attacks.reach(occupied) & bit]
    prey = state.army.men[Piece(COLORS[color].other, state.army.blocker)][square]
    suppose = edit if color == state.turn else after_passing
    supposed = suppose(state) if enemies & bit else suppose(state, bit, [prey])
    return [man for man in suspects if reach(supposed, man) & bit]
