"""Which faults are only symptoms of one bug, and which example shows it best."""

from collections.abc import Iterable
from typing import NamedTuple

from anymove.board.piece import KING, PAWN, ROOK
from anymove.testing.case import COUNT, MOVES, Finding
from anymove.testing.causes import Broken, Cause, MoveKind

_QUEEN, _BISHOP = "q", "b"
_LACKS_A_KIND = Broken.PROMOTION, Broken.NO_EN_PASSANT, Broken.NO_CAPTURE
# For a rule, the broader faults that would break it too.
_IMPLIED_BY = {
    Broken.DOUBLE_CHECK: (Broken.IGNORES_CHECK,),
    Broken.EN_PASSANT_IN_CHECK: (Broken.IGNORES_CHECK, Broken.PIN),
    # Either it has no en passant, or it tests for check with the victim still on the board.
    Broken.EN_PASSANT_EVASION: (Broken.NO_EN_PASSANT, Broken.EN_PASSANT_IN_CHECK),
}


class Fault(NamedTuple):
    """`unshrunk` is the finding as it was made. `swaps` holds the slots that it was traced to."""

    finding: Finding
    cause: Cause
    unshrunk: Finding
    swaps: tuple[str, ...] = ()
    # The letter of a second piece to blame.
    accomplice: str = ""

    def identity(self) -> object:
        return self.swaps or self.cause.identity

    def rank(self) -> tuple[bool, bool, int]:
        """Lower is a better example."""
        setup, moves = self.finding.case
        return self.finding.kind != MOVES, not self.cause.direct, len(setup.men) + len(moves)


def distinct(found: Iterable[Fault]) -> list[Fault]:
    faults = sorted(found, key=Fault.rank)
    groups: dict[object, list[Fault]] = {}
    for fault in faults:
        others = (other for other in faults if other.identity() != fault.identity())
        if not any(_follows_from(fault, other) for other in others):
            groups.setdefault(fault.identity(), []).append(fault)
    return [_best_of(group) for group in groups.values()]


def _best_of(group: list[Fault]) -> Fault:
    """If the king always overlooks the same attacker, that piece shares the blame."""
    best, overlooked = group[0], {letter for each in group for letter in each.cause.overlooked}
    rules = Broken.INTO_CHECK, Broken.CASTLING_IN_DANGER
    if best.cause.rule in rules and len(overlooked) == 1:
        return best._replace(accomplice=overlooked.pop())
    return best


def _follows_from(fault: Fault, other: Fault) -> bool:
    cause, root = fault.cause, other.cause
    if other.finding.kind != MOVES:
        return cause.rule is root.rule is Broken.UNNAMED_COUNT and root.topic == MoveKind.ORDINARY
    if fault.finding.kind == COUNT:
        spoils_counts = root.rule in (Broken.PIECE, Broken.MADE_WRONGLY)
        return spoils_counts or cause.rule is Broken.UNNAMED_COUNT
    if root.rule is Broken.PIECE and not other.swaps:
        return _follows_from_piece(fault, other)
    if root.rule is Broken.INTO_CHECK:
        return bool(cause.overlooked & root.overlooked)
    if cause.rule in (Broken.NO_EVASION, Broken.NO_MOVE_ALONG_PIN):
        is_lacking = root.rule in _LACKS_A_KIND and root.letter == cause.letter
        return is_lacking or root.rule is Broken.THROUGH_A_MAN
    if root.rule is Broken.THROUGH_A_MAN:
        return not cause.direct
    return root.rule in _IMPLIED_BY.get(cause.rule, ())


def _follows_from_piece(fault: Fault, other: Fault) -> bool:
    """`other` is that a piece moves wrongly, and so attacks wrongly too."""
    cause, letter = fault.cause, other.cause.letter
    if cause.rule is Broken.NO_MOVE:
        return letter == KING and bool(other.finding.missing)
    if cause.rule is Broken.PROMOTION and letter == PAWN:
        return any(move[0] != move[2] for move in other.finding.missing + other.finding.extra)
    # A queen is usually built from the code for the rook and the bishop.
    is_queen = cause.rule is Broken.PIECE and cause.letter == _QUEEN and letter in (ROOK, _BISHOP)
    lacks_more = cause.letter == letter and bool(fault.finding.missing and other.finding.missing)
    return letter in cause.overlooked or is_queen or lacks_more
