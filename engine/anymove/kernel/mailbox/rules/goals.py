"""The clauses that end a game and leave no move, and with them the whole of what is legal."""

from anymove.kernel.jit import Record, called, inner
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import BEYOND, DRAW, LOSS, OPEN, PIECE, WIN
from anymove.kernel.mailbox.records import (
    child_of,
    count_men,
    count_moves,
    ended,
    is_among,
    men_of,
    mover_of,
    occupied,
)
from anymove.kernel.mailbox.rules.attacks import (
    attackers,
    checkers,
    is_facing,
    is_in_check,
    pieces_on,
    targets_of,
)
from anymove.kernel.mailbox.rules.make_move import advance
from anymove.kernel.mailbox.rules.moves import list_moves
from anymove.kernel.mailbox.rules.restrictions import captures_of, restrict
from anymove.kernel.mailbox.squares import nowhere, only

# The random source of the kernel cannot choose among so many moves.
_TOO_MANY = 1 << 16


@inner
def _can_capture(node: Record) -> bool:
    captures = nowhere()
    for entry in range(node.first_drop):
        captures |= captures_of(node, entry)
    return bool(captures)


@inner
def _extinct(rules: Record, node: Record, row: int) -> int:
    numbers, ending = rules.numbers[row], rules.endings[row]
    result, left, against, behind = numbers[0], numbers[1], numbers[2], numbers[3]
    reply, held, by_capture = numbers[4], numbers[6], numbers[4] == 2
    for side in range(2):
        color = node.turn ^ numbers[5] ^ side
        for kind in numbers[8 : 8 + numbers[7]]:
            if not (left or behind) and node.present & kind & rules.sides[color]:
                continue
            own = count_men(node, kind & rules.sides[color], held)
            if (own > left and not behind) or not (
                against or kind & rules.sides[color] & rules.started
            ):
                continue
            others = count_men(node, kind & rules.sides[color ^ 1], held)
            if others <= left and (by_capture or (reply and not against)):
                return ended(DRAW, 0, ending)
            if others < against or (behind and own >= others):
                continue
            may_reply = reply and color == node.turn and others == (against or left + 1)
            if not (may_reply and (not by_capture or _can_capture(node))):
                return ended(result, color, ending)
    return OPEN


@called
def _is_there(rules: Record, node: Record, row: int, color: int) -> bool:
    numbers, zone = rules.numbers[row], rules.zones[row, color]
    count, crowded, safe, reply = numbers[0], numbers[1], numbers[2], numbers[3]
    if not zone & node.men[color]:
        return False
    men = zone & men_of(node, color, rules.men[row])
    if not men or (len(men) < count and not (crowded and not zone & ~occupied(node))):
        return False
    if safe and len(men) == count and not (reply and color == node.turn):
        for square in men:
            if attackers(rules, node, square, color ^ 1):
                return False
    return True


@called
def _can_draw_level(rules: Record, node: Record, row: int) -> bool:
    if not node.turn or is_in_check(rules, node, 1):
        return False
    for origin in men_of(node, 1, rules.men[row]):
        for square in targets_of(rules, node, origin) & rules.zones[row, 1]:
            if not attackers(rules, node, square, 0):
                return True
    return False


@inner
def _reach(rules: Record, node: Record, row: int) -> int:
    numbers, mover, ending = rules.numbers[row], node.turn, rules.endings[row]
    crowded, safe, reply, is_race = numbers[1], numbers[2], numbers[3], numbers[4 + mover]
    has_arrived = _is_there(rules, node, row, mover ^ 1)
    if (reply or safe or not crowded) and _is_there(rules, node, row, mover):
        if has_arrived and (is_race or (safe and not reply)):
            return ended(DRAW, 0, ending)
        if reply or not has_arrived:
            return ended(WIN, mover, ending)
    if not has_arrived or (
        _can_draw_level(rules, node, row) if is_race else reply != 0 and not safe
    ):
        return OPEN
    return ended(LOSS, mover, ending)


@called
def _has_row(rules: Record, node: Record, row: int, color: int) -> bool:
    pieces, numbers = rules.men[row] & rules.sides[color], rules.numbers[row]
    for square in men_of(node, color, pieces):
        for way in range(0, 8, 2):
            behind, at, length = rules.near[square, way ^ 1], square, 0
            if numbers[3] >> way & 1 and not (behind >= 0 and is_among(pieces, node.cells[behind])):
                while at >= 0 and is_among(pieces, node.cells[at]):
                    at, length = rules.near[at, way], length + 1
                if length == numbers[1] or (length > numbers[1] and not numbers[2]):
                    return True
    return False


@inner
def _goal(rules: Record, node: Record, row: int) -> int:
    kind, numbers, ending = rules.kinds[row], rules.numbers[row], rules.endings[row]
    color = node.turn
    if kind == codes.NO_MOVE:
        if node.total or is_in_check(rules, node, color) != numbers[1]:
            return OPEN
        lead = len(node.men[color]) - len(node.men[color ^ 1])
        if numbers[2] and not lead:
            return ended(DRAW, 0, ending)
        return ended(numbers[0], color ^ (numbers[2] and lead > 0), ending)
    if kind == codes.EXTINCT:
        return _extinct(rules, node, row)
    if kind == codes.REACH:
        return _reach(rules, node, row)
    if kind == codes.CHECKS:
        white, black = node.checks[0], node.checks[1]
        if white and black:
            return OPEN
        return ended(WIN if white or black else DRAW, int(white > 0), ending)
    if kind == codes.ROW:
        for side in color ^ 1, color:
            if _has_row(rules, node, row, side):
                return ended(numbers[0], side, ending)
        return OPEN
    if kind == codes.STRONG_MATE:
        pieces = 0 if node.total else pieces_on(node, checkers(rules, node, color))
        if not pieces:
            return OPEN
        if not pieces & ~numbers[0]:
            return ended(WIN, color, codes.BY_KNIGHT)
        return OPEN if node.runs[color ^ 1] else ended(DRAW, 0, codes.WEAK_MATE)
    if kind == codes.FULL_BOARD:
        is_drawn = not rules.board & ~occupied(node)
    elif kind == codes.PASSES:
        is_drawn = node.passes > 1
    else:
        is_drawn = node.passes > 0 and is_facing(rules, node)
    return ended(DRAW, 0, ending) if is_drawn else OPEN


@called
def _bar_mates(rules: Record, node: Record, entry: int) -> bool:
    """It fails where the only defence is a drop that might itself be barred."""
    king, stem = node.kings[node.turn ^ 1], node.stems[entry]
    aims = rules.aims[mover_of(rules, node, stem) & PIECE, king] if king >= 0 else nowhere()
    for square in node.targets[entry] & aims:
        after = child_of(node)
        advance(rules, after, stem | square << 8)
        if not is_in_check(rules, after, after.turn):
            continue
        list_moves(rules, after)
        restrict(rules, after)
        sure = total = count_moves(after)
        for drops in range(after.first_drop, after.size):
            if is_among(rules.no_mate, mover_of(rules, after, after.stems[drops])):
                sure -= len(after.targets[drops])
        if total and not sure:
            return False
        if not total:
            node.targets[entry] ^= only(square)
    return True


@called
def find_legal(rules: Record, node: Record) -> None:
    """Set the moves, their `total`, and the `outcome` if a goal has ended the game."""
    list_moves(rules, node)
    node.outcome = OPEN
    if rules.first_goal:
        restrict(rules, node)
    for entry in range(node.first_drop, node.size if rules.no_mate else 0):
        is_watched = is_among(rules.no_mate, mover_of(rules, node, node.stems[entry]))
        if is_watched and not _bar_mates(rules, node, entry):
            node.outcome = BEYOND
    node.total = count_moves(node)
    if node.total >= _TOO_MANY:
        node.outcome = BEYOND
    for row in range(rules.first_goal, rules.first_verdict):
        if node.outcome == OPEN:
            node.outcome = _goal(rules, node, row)
    if node.outcome != OPEN:
        node.total = 0
