"""Which legal move a piece of SAN means, and the shortest SAN for a legal move."""

from anymove.board.bitboard import BIT
from anymove.notation.san import San, write_castling, write_san
from anymove.rules.attacks import checkers
from anymove.rules.en_passant import takes_en_passant
from anymove.rules.moves import Moves, Step, steps
from anymove.rules.state import State


def san_of(state: State, targets: list[int], step: Step) -> str:
    """The move without its mark of check."""
    index, destination, promotion = step
    man, bit = state.ours[index], BIT[destination]
    if bit & state.us:
        return write_castling(man.square, destination)
    rivals = 0
    for other, bitboard in zip(state.ours, targets, strict=True):
        if other.peers is man.peers and other is not man and bitboard & bit:
            rivals |= other.bit
    captures = bit & state.them or takes_en_passant(state, man, destination)
    return write_san(man.piece.letter, man.square, destination, promotion, bool(captures), rivals)


def check_mark(after: State) -> str:
    if not checkers(after):
        return ""
    return "+" if Moves(after) else "#"


def castling_steps(moves: Moves, side: str) -> list[Step]:
    state = moves.state
    return [
        step
        for step in steps(state, [targets & state.us for targets in moves.targets])
        if san_of(state, moves.targets, step) == side
    ]


def matching_steps(moves: Moves, san: San) -> list[Step]:
    state = moves.state
    bit = BIT[san.destination] & ~state.us
    fitting = [
        targets & bit
        if san.letter in (None, man.piece.letter)
        and san.file in (None, man.square & 7)
        and san.rank in (None, man.square >> 3)
        else 0
        for man, targets in zip(state.ours, moves.targets, strict=True)
    ]
    # A promotion left out matches them all, and so is reported as ambiguous.
    return [step for step in steps(state, fitting) if san.promotion in (None, step[2])]
