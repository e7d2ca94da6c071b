"""En passant: who may capture on the square that a pawn's double step skipped."""

from anymove.board.piece import COLORS, Piece
from anymove.board.shape.bitboard import BIT
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import attackers, can_take_king, reach
from anymove.rules.moves.memory import EN_PASSANT, Sketch, recall
from anymove.rules.state.state import EnPassant, State, after_passing, edit, with_en_passant


def en_passant_after(
    state: State, skipped: int, victim: Man, *, checks_aside: bool = False
) -> EnPassant | None:
    """The right that a double step gives to the mover of `state`, if it is legal to use."""
    if (state.us | state.them) & BIT[skipped]:
        return None
    candidates = state.army.captors[state.turn][skipped]
    right = EnPassant(skipped, victim.bit, 0)
    pawns = [pawn for pawn in state.ours if pawn.key & candidates]
    if pawns and pawns[0].ask:
        pawns = [
            pawn for pawn in _offering(state, pawns, right) if _captures(state, pawn, right, victim)
        ]
    else:
        pawns = [pawn for pawn in pawns if pawn.attacks.reach(state.us | state.them) & BIT[skipped]]
    if pawns and pawns[0].forms:
        pawns = [pawn for pawn in attackers(state, skipped, state.turn) if pawn in pawns]
    captors = 0
    for pawn in pawns:
        # Two men leave their squares at once, which pins do not cover: so try it.
        if checks_aside or not can_take_king(
            capture_en_passant(state, pawn, right, pawn.peers[skipped])
        ):
            captors |= pawn.bit
    return EnPassant(skipped, victim.bit, captors) if captors else None


def en_passant_target(state: State, man: Man) -> int:
    """The bit of the square on which a man may capture in passing, or 0."""
    right = state.en_passant
    return BIT[right.square] if right and right.captors & man.bit else 0


def takes_en_passant(state: State, man: Man, destination: int) -> bool:
    return en_passant_target(state, man) == BIT[destination]


def capture_en_passant(state: State, pawn: Man, right: EnPassant, landed: Man) -> State:
    after = after_passing(state, pawn.bit | right.victim, [landed])
    after.halfmove_clock = 0
    return after


def double_steppers(state: State, skipped: int) -> list[Man]:
    """The pawns of the waiting side that can just have passed over `skipped`."""
    army, occupied, found = state.army, state.us | state.them, []
    for victim in state.theirs + state.ours if not occupied & BIT[skipped] else ():
        letters = army.roles.pawns[state.turn ^ 1]
        pawns = [Piece(COLORS[state.turn].other, letter) for letter in letters]
        pawns = [pawn for pawn in pawns if pawn == victim.piece or army.roles.en_passant_changed]
        for unmoved in (man for pawn in pawns for man in army.men[pawn]):
            if unmoved.skips.get(victim.square) == skipped and not occupied & unmoved.bit:
                # A swapped pawn may have made its double step as a capture.
                prey = army.men[Piece(COLORS[state.turn], unmoved.piece.letter)][victim.square]
                befores = (
                    after_passing(state, victim.bit, m) for m in ([unmoved], [unmoved, prey])
                )
                if any(reach(before, unmoved) & victim.bit for before in befores):
                    found.append(victim)
    return found


def _offering(state: State, pawns: list[Man], right: EnPassant) -> list[Man]:
    """A function must offer the square itself when it sees `position.en_passant`."""
    sketch = Sketch(state, lambda: with_en_passant(state, right))
    sketch.board[EN_PASSANT] = right.square
    return [pawn for pawn in pawns if recall(sketch, pawn)[0] & BIT[right.square]]


def _captures(state: State, pawn: Man, right: EnPassant, victim: Man) -> bool:
    """If it can also just walk there, that is en passant only if it could capture there too."""
    bit = BIT[right.square]
    if not reach(edit(state), pawn) & bit:
        return True
    return bool(reach(edit(state, 0, [victim.peers[right.square]]), pawn) & bit)
