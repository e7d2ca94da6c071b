"""Which man a move takes."""

from anymove.board.shape.bitboard import BIT
from anymove.pieces.man import Man
from anymove.rules.moves.en_passant import takes_en_passant
from anymove.rules.state.state import State, man_at
from anymove.rules.state.steps import Step


def victim_of(state: State, step: Step) -> Man | None:
    """The enemy at its destination, or taken in passing. An effect may remove others."""
    index, square, _ = step
    if index >= len(state.ours):
        return None
    if state.en_passant and takes_en_passant(state, state.ours[index], square):
        # An effect may have changed its colour since its double step.
        return man_at(state, state.en_passant.victim.bit_length() - 1)
    return man_at(state, square) if BIT[square] & state.them else None
