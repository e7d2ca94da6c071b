"""Which legal move a piece of SAN means, and the shortest SAN for a legal move."""

from anymove.board.bitboard import BIT
from anymove.board.outcome import DRAW
from anymove.notation.san import San, write_castling, write_drop, write_san
from anymove.rules.moves.en_passant import takes_en_passant
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, Targets, dropped, narrowed, steps


def san_of(state: State, targets: list[int], step: Step) -> str:
    """The move without its mark of check."""
    index, destination, promotion = step
    if index >= len(state.ours):
        return write_drop(dropped(state, index).letter, destination)
    man, bit = state.ours[index], BIT[destination]
    if bit & state.us:
        return write_castling(man.square, destination)
    rivals = 0
    for other, bitboard in zip(state.ours, targets, strict=False):
        if other.peers is man.peers and other is not man and bitboard & bit:
            rivals |= other.bit
    captures = bit & state.them or takes_en_passant(state, man, destination)
    return write_san(man.piece.letter, man.square, destination, promotion, bool(captures), rivals)


def check_mark(after: State, targets: list[int] | None = None) -> str:
    """A win by a condition's own rule is marked like a mate. `targets` are those of `after`."""
    referee = referee_of(after)
    is_check = bool(referee.checkers(after))
    if targets is None:
        if referee.is_plain and not is_check:
            return ""
        targets = referee.targets(after)
    if type(targets) is Targets and targets.outcome and targets.outcome.result != DRAW:
        return "#"
    return ("+" if any(targets) else "#") if is_check else ""


def castling_steps(state: State, targets: list[int], side: str) -> list[Step]:
    castlings = steps(state, [bitboard & state.us for bitboard in targets])
    return [step for step in castlings if san_of(state, targets, step) == side]


def matching_steps(state: State, targets: list[int], san: San) -> list[Step]:
    bit = BIT[san.destination] & ~state.us
    fitting = (
        bitboard & bit
        if san.letter in (None, man.piece.letter)
        and san.file in (None, man.square & 7)
        and san.rank in (None, man.square >> 3)
        else 0
        for man, bitboard in zip(state.ours, targets, strict=False)
    )
    # A promotion left out matches them all, and so is reported as ambiguous.
    found = steps(state, narrowed(targets, fitting))
    return [step for step in found if san.promotion in (None, step[2])]
