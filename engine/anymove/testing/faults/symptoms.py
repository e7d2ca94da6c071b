"""Which faults are only symptoms of one bug, and which example shows it best."""

from collections.abc import Iterable
from typing import NamedTuple

from anymove.board.move import parse_uci
from anymove.board.piece import KING, PAWN, Color, Piece
from anymove.board.ray import Ray
from anymove.board.shape.square import file_of
from anymove.conditions.misreadings import combined
from anymove.rules.rules import Rules
from anymove.testing.case import Finding
from anymove.testing.causes import Broken, Cause, MoveKind, kind_of
from anymove.testing.faults.blame import foretold
from anymove.testing.faults.capacity import FULL_LISTS, overflows
from anymove.testing.faults.diagnosis import ABOUT_RIGHTS

_LACKS_A_KIND = Broken.PROMOTION, Broken.NO_EN_PASSANT, Broken.NO_CAPTURE
_OF_GAMES_ALONE = Broken.IGNORES_GAME, Broken.KEEPS_GAME, Broken.LONG_LINE, Broken.LONG_GAME
# For a rule, the broader faults that would break it too.
_IMPLIED_BY = {
    Broken.LISTED_TWICE: (Broken.PROMOTION,),
    Broken.DOUBLE_CHECK: (Broken.IGNORES_CHECK,),
    Broken.EN_PASSANT_IN_CHECK: (Broken.IGNORES_CHECK, Broken.PIN),
    # It may also test for check with the victim still on the board.
    Broken.EN_PASSANT_EVASION: (
        Broken.NO_EN_PASSANT,
        Broken.NO_EVASION,
        Broken.EN_PASSANT_IN_CHECK,
    ),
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
        setup, moves, _ = self.finding.case
        return self.finding.kind != "moves", not self.cause.direct, len(setup.men) + len(moves)


def distinct(rules: Rules, found: Iterable[Fault]) -> list[Fault]:
    faults = sorted(found, key=Fault.rank)
    for fault in reversed(faults):  # The rules that are broken may together account for it.
        broken = [f.cause.reading for f in faults if f.identity() != fault.identity()]
        wrong = {*fault.finding.missing, *fault.finding.extra} or {fault.finding.kind}
        if any(broken) and foretold(combined(*filter(None, broken)), fault.finding) >= wrong:
            faults.remove(fault)
    for root in [fault for fault in faults if fault.cause.rule in FULL_LISTS][:1]:
        faults = [f for f in faults if f is root or not overflows(rules, root.cause, f.finding)]
    groups: dict[object, list[Fault]] = {}
    for fault in faults:
        others = (other for other in faults if other.identity() != fault.identity())
        if not any(_follows_from(rules, fault, other) for other in others):
            groups.setdefault(fault.identity(), []).append(fault)
    # Faults that explain each other must not add up to none.
    return [_best_of(group) for group in groups.values()] or faults[:1]


def _best_of(group: list[Fault]) -> Fault:
    """If the king always overlooks the same attacker, that piece shares the blame."""
    best, overlooked = group[0], {letter for each in group for letter in each.cause.overlooked}
    rules = Broken.INTO_CHECK, Broken.CASTLING_IN_DANGER
    if best.cause.rule in rules and len(overlooked) == 1:
        return best._replace(accomplice=overlooked.pop())
    return best


def _follows_from(rules: Rules, fault: Fault, other: Fault) -> bool:
    cause, root = fault.cause, other.cause
    if fault.finding.kind == "game" and cause.rule not in _OF_GAMES_ALONE:
        return other.finding.kind != "game" or root.rule in _OF_GAMES_ALONE
    if other.finding.kind != "moves" and root.rule is not Broken.MADE_WRONGLY:
        return cause.rule is root.rule is Broken.UNNAMED_COUNT and root.topic == MoveKind.ORDINARY
    if fault.finding.kind == "count" and cause.rule is not Broken.MADE_WRONGLY:
        spoils_counts = root.rule in (Broken.PIECE, Broken.MADE_WRONGLY)
        return spoils_counts or cause.rule in (Broken.UNNAMED_COUNT, Broken.RIGHT_MOVES)
    if cause.rule is Broken.NO_MOVE and root.rule is Broken.LEG:
        return bool(other.finding.missing)
    if Broken.NO_MOVE in (root.rule, cause.rule) and _lacks_all(rules, fault, other):
        return root.rule is Broken.NO_MOVE
    if root.rule is Broken.CASTLING_RIGHT and cause.rule is Broken.MADE_WRONGLY:
        return cause.topic != MoveKind.CASTLING and _may_try_castling(rules, fault.finding)
    if root.rule is Broken.MADE_WRONGLY:
        return _follows_from_move(rules, fault, other)
    is_of_a_piece = root.rule is Broken.PIECE or (root.is_partial and not cause.reading)
    if is_of_a_piece and root.letter and not other.swaps:
        return _follows_from_piece(rules, fault, other)
    if root.rule is Broken.INTO_CHECK:
        return bool(cause.overlooked & root.overlooked)
    if cause.rule in (Broken.NO_EVASION, Broken.NO_MOVE_ALONG_PIN):
        return root.rule in _LACKS_A_KIND and root.letter == cause.letter
    if cause.rule is Broken.LEG:  # A wrong leg often stands in the place of the right one.
        is_replaced = root.rule is Broken.LEG and bool(other.finding.extra)
        return is_replaced or root.rule is Broken.THROUGH_A_WALL
    return root.rule in _IMPLIED_BY.get(cause.rule, ())


def _lacks_all(rules: Rules, *faults: Fault) -> bool:
    ends = ((f.finding, at) for f in faults for at in f.finding.case.positions(rules)[-1:])
    return all(len(finding.missing) == len(at.legal_moves()) for finding, at in ends)


def _may_try_castling(rules: Rules, finding: Finding) -> bool:
    """An engine that tries castling with no rook spoils its board, even if it rejects the move."""
    return any(
        way.king in position.royal_squares(position.turn)
        for position in finding.case.positions(rules)
        for way in rules.castlings(position.turn)
    )


def _follows_from_move(rules: Rules, fault: Fault, other: Fault) -> bool:
    """`other` is that a kind of move is made wrongly. Engines make moves to test them, too."""
    kind, case = other.cause.topic, fault.finding.case
    if fault.cause.rule in (Broken.EN_PASSANT_IN_CHECK, Broken.EN_PASSANT_EVASION):
        return kind == MoveKind.EN_PASSANT
    if fault.cause.rule is Broken.CASTLING_RIGHT and kind != MoveKind.CASTLING:
        return False
    played = zip(case.positions(rules), case.moves, strict=False)
    is_played = any(kind_of(at, at.parse_move(text)) == kind for at, text in played)
    is_rival = fault.cause.rule is Broken.MADE_WRONGLY and fault.rank() <= other.rank()
    return is_played and not is_rival


def _follows_from_piece(rules: Rules, fault: Fault, other: Fault) -> bool:
    """`other` is that a piece moves wrongly, and so attacks wrongly too."""
    cause, letter = fault.cause, other.cause.letter
    if cause.rule is Broken.NO_MOVE:
        return letter == KING and bool(other.finding.missing)
    if cause.rule is Broken.PROMOTION and letter == PAWN:
        moves = filter(None, map(parse_uci, other.finding.missing + other.finding.extra))
        return any(file_of(move.origin) != file_of(move.destination) for move in moves)
    lacks_more = cause.letter == letter and bool(fault.finding.missing and other.finding.missing)
    if letter in cause.overlooked or lacks_more:
        return True
    # Each man of a shrunk case is needed. If one shares the guilty man's code, that is why.
    own, men = _rays(rules, letter), {man.letter for man in fault.finding.case.setup.men.values()}
    kin = (rays for each in men if (rays := _rays(rules, each)) == own or _slides(rays & own))
    is_simpler = (len(own), letter) < (len(_rays(rules, cause.letter)), cause.letter)
    is_rival = cause.rule is Broken.PIECE and cause.direct and not is_simpler
    is_plain = other.cause.direct and letter not in PAWN + rules.royal_letters(Color.WHITE)
    stands_alone = cause.rule in ABOUT_RIGHTS or (cause.reading and not cause.is_partial)
    return is_plain and any(kin) and not (is_rival or stands_alone)


def _rays(rules: Rules, letter: str) -> set[Ray]:
    """Those from the middle of the board."""
    middle = rules.board.rank(rules.board.ranks // 2)[rules.board.files // 2]
    return {*rules.rays(Piece(Color.WHITE, letter), middle)} if letter else set()


def _slides(rays: set[Ray]) -> bool:
    return any(len(tuple(ray.squares)) > 1 for ray in rays)
