"""Which moves capture, and which man they take."""

from anymove.board.shape.bitboard import BIT
from anymove.pieces.man import Man
from anymove.rules.moves.en_passant import en_passant_target, takes_en_passant
from anymove.rules.state.state import State, man_at
from anymove.rules.state.steps import Step, Targets, narrowed


def captures_of(state: State, targets: list[int]) -> Targets:
    them = state.them
    taking = narrowed(targets, [bitboard & them for bitboard in targets])
    if state.en_passant:
        for index, man in enumerate(state.ours):
            taking[index] |= targets[index] & en_passant_target(state, man)
    return taking


def victim_of(state: State, step: Step) -> Man | None:
    """The enemy at its destination, or taken in passing. An effect may remove others."""
    index, square, _ = step
    if index >= len(state.ours):
        return None
    if state.en_passant and takes_en_passant(state, state.ours[index], square):
        # An effect may have changed its colour since its double step.
        return man_at(state, state.en_passant.victim.bit_length() - 1)
    return man_at(state, square) if BIT[square] & state.them else None
