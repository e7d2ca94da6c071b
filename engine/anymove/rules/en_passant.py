"""En passant: who may capture on the square that a pawn's double step skipped."""

from anymove.board.bitboard import BIT
from anymove.board.piece import COLORS, PAWN, Piece
from anymove.rules.attacks import can_take_king, reach
from anymove.rules.man import Man
from anymove.rules.state import State, man_at, suppose


def open_en_passant(state: State, skipped: int) -> None:
    """Finish a new state that follows a double step: record the capture if it is legal."""
    if state.king is None or (state.us | state.them) & BIT[skipped]:
        return
    candidates = state.laws.captors[state.turn][skipped]
    for pawn in state.ours:
        if (
            pawn.key & candidates
            and _captures(state, pawn, skipped)
            # Two men leave their squares at once, which pins do not cover: so try it.
            and not can_take_king(capture_en_passant(state, pawn, skipped))
        ):
            state.captors |= pawn.bit
    if state.captors:
        state.en_passant = skipped


def capture_en_passant(state: State, pawn: Man, skipped: int) -> State:
    lifted = pawn.bit | BIT[victim_square(state, skipped)]
    after = suppose(state, state.turn ^ 1, lifted, [pawn.peers[skipped]])
    after.halfmove_clock = 0
    return after


def victim_square(state: State, skipped: int) -> int:
    return skipped + 8 if state.turn else skipped - 8


def follows_double_step(state: State, skipped: int) -> bool:
    """Whether a pawn of the waiting side can just have passed over `skipped`."""
    if not 8 <= skipped < 56:
        return False
    victim = victim_square(state, skipped)
    origin = 2 * skipped - victim
    pawn = man_at(state, victim)
    occupied = state.us | state.them
    if not (pawn and pawn.is_pawn and pawn.bit & state.them):
        return False
    if occupied & (BIT[skipped] | BIT[origin]):
        return False
    unmoved = pawn.peers[origin]
    if reach(suppose(state, state.turn ^ 1, pawn.bit, [unmoved]), unmoved) & pawn.bit:
        return True
    # A swapped pawn may have made its double step as a capture.
    prey = state.laws.men[Piece(COLORS[state.turn], PAWN)][victim]
    return bool(
        reach(suppose(state, state.turn ^ 1, pawn.bit, [unmoved, prey]), unmoved) & pawn.bit
    )


def _captures(state: State, pawn: Man, skipped: int) -> bool:
    bit = BIT[skipped]
    if not pawn.ask:
        return bool(pawn.attacks.reach(state.us | state.them) & bit)
    # A function must offer the square itself when it sees `position.en_passant`.
    offered = suppose(state, state.turn)
    offered.en_passant = skipped
    if not reach(offered, pawn) & bit:
        return False
    if not reach(state, pawn) & bit:
        return True
    # It can also just walk there, which is en passant only if it could capture there too.
    victim = man_at(state, victim_square(state, skipped))
    assert victim is not None
    return bool(reach(suppose(state, state.turn, 0, [victim.peers[skipped]]), pawn) & bit)
