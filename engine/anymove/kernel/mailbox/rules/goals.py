"""The clauses that end a game and leave no move, and with them the whole of what is legal."""

from anymove.kernel.jit import Record, called, inner, lowest
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import BEYOND, DRAW, DROP, FACING, LOSS, OPEN, PASSING, WIN
from anymove.kernel.mailbox.records import child_of, count_men, ended, has, is_among, size_of
from anymove.kernel.mailbox.rules.attacks import checkers, is_attacked, is_facing, is_in_check
from anymove.kernel.mailbox.rules.make_move import advance
from anymove.kernel.mailbox.rules.moves import TOO_MANY, add_reach, list_moves
from anymove.kernel.mailbox.rules.restrictions import count_moves, restrict


@inner
def _can_capture(node: Record) -> bool:
    for move in node.moves[: node.size]:
        taken = node.cells[move >> 8 & 255]
        if move & PASSING or (taken and taken & 1 != node.turn):
            return True
    return False


@inner
def _extinct(rules: Record, node: Record, row: int) -> int:
    numbers, ending = rules.numbers[row], rules.endings[row]
    result, left, against, behind, reply = (
        numbers[0],
        numbers[1],
        numbers[2],
        numbers[3],
        numbers[4],
    )
    held, by_capture = numbers[6], reply == 2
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
    there = attacked = empty = 0
    for word in range(rules.words):
        empty |= zone[word] & ~(node.men[0, word] | node.men[1, word])
        men = zone[word] & node.men[color, word]
        while men:
            square = 64 * word + lowest(men)
            men &= men - 1
            if is_among(rules.men[row], node.cells[square]):
                there += 1
                attacked += safe and is_attacked(rules, node, square, color ^ 1, ~FACING)
    if not there or (there < count and not (crowded and not empty)):
        return False
    return not (attacked and there == count and not (reply and color == node.turn))


@called
def _can_draw_level(rules: Record, node: Record, row: int) -> bool:
    scratch = child_of(node)
    for origin in range(rules.size if node.turn and not is_in_check(rules, node, 1) else 0):
        if is_among(rules.men[row] & rules.sides[1], node.cells[origin]):
            for move in scratch.moves[: add_reach(rules, scratch, origin, 0)]:
                square = move >> 8 & 255
                if has(rules.zones[row, 1], square) and not is_attacked(
                    rules, node, square, 0, ~FACING
                ):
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
    for word in range(rules.words):
        men = node.men[color, word]
        while men:
            square = 64 * word + lowest(men)
            men &= men - 1
            for way in range(0, 8, 2):
                behind, at, length = rules.near[square, way ^ 1], square, 0
                if numbers[3] >> way & 1 and not (
                    behind >= 0 and is_among(pieces, node.cells[behind])
                ):
                    while at >= 0 and is_among(pieces, node.cells[at]):
                        at, length = rules.near[at, way], length + 1
                    if length and (
                        length == numbers[1] or (length > numbers[1] and not numbers[2])
                    ):
                        return True
    return False


@inner
def _goal(rules: Record, node: Record, row: int) -> int:
    kind, numbers, ending, color = (
        rules.kinds[row],
        rules.numbers[row],
        rules.endings[row],
        node.turn,
    )
    if kind == codes.NO_MOVE:
        if node.total or is_in_check(rules, node, color) != numbers[1]:
            return OPEN
        lead = size_of(node.men[color]) - size_of(node.men[color ^ 1])
        return ended(
            DRAW if numbers[2] and not lead else numbers[0],
            color ^ (numbers[2] and lead > 0),
            ending,
        )
    if kind == codes.EXTINCT:
        return _extinct(rules, node, row)
    if kind == codes.REACH:
        return _reach(rules, node, row)
    if kind == codes.CHECKS:
        white, black = node.checks[0], node.checks[1]
        return (
            OPEN
            if white and black
            else ended(WIN if white or black else DRAW, int(white > 0), ending)
        )
    if kind == codes.ROW:
        for side in color ^ 1, color:
            if _has_row(rules, node, row, side):
                return ended(numbers[0], side, ending)
        return OPEN
    if kind == codes.STRONG_MATE:
        pieces = 0 if node.total else checkers(rules, node, color)[1]
        if not pieces:
            return OPEN
        if not pieces & ~numbers[0]:
            return ended(WIN, color, codes.BY_KNIGHT)
        return OPEN if node.runs[color ^ 1] else ended(DRAW, 0, codes.WEAK_MATE)
    if kind == codes.FULL_BOARD:
        is_drawn = size_of(node.men[0]) + size_of(node.men[1]) == rules.size
    else:
        is_drawn = (
            node.passes > 1 if kind == codes.PASSES else node.passes > 0 and is_facing(rules, node)
        )
    return ended(DRAW, 0, ending) if is_drawn else OPEN


@called
def _bar_mates(rules: Record, node: Record, slot: int) -> bool:
    """It fails where the only defence is a drop that might itself be barred."""
    king, piece = node.kings[node.turn ^ 1], rules.slots[node.turn, slot]
    for word in range(rules.words if king >= 0 else 0):
        squares = node.drops[slot, word] & rules.aims[piece, king, word]
        while squares:
            square, bit = 64 * word + lowest(squares), squares & -squares
            squares ^= bit
            after = child_of(node)
            advance(rules, after, DROP + slot << 16 | square << 8)
            if not is_in_check(rules, after, after.turn):
                continue
            list_moves(rules, after)
            restrict(rules, after)
            sure = total = count_moves(rules, after)
            for each in range(rules.slot_count):
                if is_among(rules.no_mate, rules.slots[after.turn, each]):
                    sure -= size_of(after.drops[each])
            if total and not sure:
                return False
            if not total:
                node.drops[slot, word] ^= bit
    return True


@called
def find_legal(rules: Record, node: Record) -> None:
    """Set the moves, their `total`, and the `outcome` if a goal has ended the game."""
    list_moves(rules, node)
    node.outcome = BEYOND if node.size >= TOO_MANY else OPEN
    if rules.first_goal:
        restrict(rules, node)
    for slot in range(rules.slot_count if rules.no_mate else 0):
        piece = rules.slots[node.turn, slot]
        if is_among(rules.no_mate, piece) and node.held[rules.stores[piece]]:
            node.outcome = node.outcome if _bar_mates(rules, node, slot) else BEYOND
    node.total = count_moves(rules, node)
    for row in range(rules.first_goal, rules.first_verdict):
        if node.outcome == OPEN:
            node.outcome = _goal(rules, node, row)
    if node.outcome != OPEN:
        node.total = node.size = 0
