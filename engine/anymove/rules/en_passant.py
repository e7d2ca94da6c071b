"""En passant: who may capture on the square that a pawn's double step skipped."""

from anymove.board.bitboard import BIT
from anymove.board.piece import COLORS, PAWN, Piece
from anymove.pieces.man import Man
from anymove.rules.attacks import can_take_king, reach
from anymove.rules.state import EnPassant, State, after_passing, edit, man_at


def en_passant_after(state: State, skipped: int, victim: Man) -> EnPassant | None:
    """The right that a double step gives to the mover of `state`, if it is legal to use."""
    if state.king is None or (state.us | state.them) & BIT[skipped]:
        return None
    candidates = state.army.captors[state.turn][skipped]
    right = EnPassant(skipped, victim.bit, 0)
    captors = sum(
        pawn.bit
        for pawn in state.ours
        if pawn.key & candidates
        and _captures(state, pawn, right, victim)
        # Two men leave their squares at once, which pins do not cover: so try it.
        and not can_take_king(capture_en_passant(state, pawn, right))
    )
    return EnPassant(skipped, victim.bit, captors) if captors else None


def takes_en_passant(state: State, man: Man, destination: int) -> bool:
    right = state.en_passant
    return right is not None and destination == right.square and bool(right.captors & man.bit)


def capture_en_passant(state: State, pawn: Man, right: EnPassant) -> State:
    landed = pawn.peers[right.square]
    return after_passing(state, pawn.bit | right.victim, [landed], halfmove_clock=0)


def double_stepper(state: State, skipped: int) -> Man | None:
    """The pawn of the waiting side that can just have passed over `skipped`."""
    if not 8 <= skipped < 56:
        return None
    victim = skipped + 8 if state.turn else skipped - 8
    origin = 2 * skipped - victim
    pawn = man_at(state, victim)
    if not (pawn and pawn.is_pawn and pawn.bit & state.them):
        return None
    if (state.us | state.them) & (BIT[skipped] | BIT[origin]):
        return None
    unmoved = pawn.peers[origin]
    # A swapped pawn may have made its double step as a capture.
    prey = state.army.men[Piece(COLORS[state.turn], PAWN)][victim]
    for before in [unmoved], [unmoved, prey]:
        if reach(after_passing(state, pawn.bit, before), unmoved) & pawn.bit:
            return pawn
    return None


def _captures(state: State, pawn: Man, right: EnPassant, victim: Man) -> bool:
    bit = BIT[right.square]
    if not pawn.ask:
        return bool(pawn.attacks.reach(state.us | state.them) & bit)
    # A function must offer the square itself when it sees `position.en_passant`.
    if not reach(edit(state, en_passant=right), pawn) & bit:
        return False
    if not reach(state, pawn) & bit:
        return True
    # It can also just walk there, which is en passant only if it could capture there too.
    return bool(reach(edit(state, 0, [victim.peers[right.square]]), pawn) & bit)
