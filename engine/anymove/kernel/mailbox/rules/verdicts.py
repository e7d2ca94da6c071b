"""The endings that leave moves legal, in the order of `referee/endings.py`."""

from anymove.kernel.jit import Record, called, inner
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import DOUBT, DRAW, DROP, LOSS, OPEN, WIN
from anymove.kernel.mailbox.records import (
    RATINGS,
    child_of,
    count_men,
    ended,
    men_of,
    mixed,
    occupied,
)
from anymove.kernel.mailbox.rules.attacks import attackers, is_in_check
from anymove.kernel.mailbox.squares import nowhere, only
from anymove.pieces.roles import SEVENTYFIVE_MOVES


@called
def key_of(rules: Record, node: Record, material: int, has_passing: int) -> int:
    """Of a position, or with `material` of only its men and the colours of their squares."""
    key: int = mixed(1 << 30) if material else node.key
    for square in occupied(node) if material else nowhere():
        key += mixed(node.cells[square] << 1 | (square in rules.dark))
    for slot in range(rules.slot_count):
        for color in range(2):
            key += node.held[rules.slots[color, slot]] * mixed(1 << 20 | slot << 1 | color)
    if material:
        return key
    rest = node.turn | node.rights << 1 | node.checks[0] << 8 | node.checks[1] << 16
    return key ^ mixed(
        ~(rest | (has_passing << 16 | node.skipped << 8 | node.victim) * has_passing << 24)
    )


@called
def _may_be_perpetual(rules: Record, node: Record, last: int) -> bool:
    """A side that checks or chases for ever has attacked some man with its latest move."""
    origin, square = last >> 16 & 511, last >> 8 & 255
    if last & 255 or origin >= DROP or not node.clock or rules.has_effects or rules.shy:
        return True
    before = child_of(node)
    before.cells[square] = 0
    before.cells[origin] = node.cells[square]
    before.men[node.turn ^ 1] ^= only(origin) ^ only(square)
    for at in node.men[node.turn]:
        if attackers(rules, node, at, node.turn ^ 1):
            return True
    for at in before.men[node.turn ^ 1]:  # noqa: SIM110
        if attackers(rules, before, at, node.turn):
            return True
    return False


@inner
def _has_entered(rules: Record, node: Record, row: int) -> bool:
    camp, numbers, color = rules.zones[row, node.turn], rules.numbers[row], node.turn
    men = len(camp & node.men[color])
    if men <= numbers[0] or node.kings[color] not in camp:
        return False
    own, majors = rules.sides[color], rules.men[row] & rules.sides[color]
    points = men - 1 + count_men(node, own, 1) - count_men(node, own, 0)
    points += 4 * (count_men(node, majors, 1) - count_men(node, majors, 0))
    points += 4 * len(camp & men_of(node, color, majors))
    return points + color > numbers[1] and not is_in_check(rules, node, color)


@inner
def _verdict(rules: Record, node: Record, game: Record, row: int) -> int:
    """Python is asked about what is rare and intricate, whenever it might be the case."""
    kind, numbers, ending, ply = rules.kinds[row], rules.numbers[row], rules.endings[row], game.ply
    if kind == codes.REPETITION:
        if game.seen < numbers[0]:
            return OPEN
        if numbers[2] and _may_be_perpetual(rules, node, game.log[ply - 1] if ply else -1):
            return DOUBT
        return ended(numbers[1], node.turn if numbers[3] < 0 else numbers[3], ending)
    if kind == codes.SHUTTLE:
        if node.clock < 8 or ply < 11:
            return OPEN if node.clock < 8 else DOUBT
        last = game.log[ply - 1] >> 8 & 0x1FFFF
        for back in 5, 7:
            is_again = game.log[ply - back] >> 8 & 0x1FFFF == last
            if is_again and game.log[ply - back - 4] >> 8 & 255 == last & 255:
                return DOUBT
        return OPEN
    if kind == codes.IMPASSE:
        return ended(WIN, node.turn, ending) if _has_entered(rules, node, row) else OPEN
    if kind == codes.IDLE:
        is_drawn = node.clock >= numbers[0] > 0
    else:
        is_drawn = node.limit > 0 and node.count >= node.limit + numbers[3]
    return ended(DRAW, 0, ending) if is_drawn else OPEN


@inner
def judge(rules: Record, node: Record, game: Record, is_settled: bool) -> int:
    if node.outcome != OPEN:
        return int(node.outcome)
    if not node.total and is_in_check(rules, node, node.turn):
        return ended(LOSS, node.turn, codes.MATE)
    if not node.total and not rules.has_royal:
        return ended(LOSS, node.turn, codes.NO_MOVES)
    if rules.weak and not node.present & ~rules.weak:
        game.material = key_of(rules, node, 1, 0) & ~1
        rating = game.ratings[game.material >> 1 & RATINGS - 1]
        if rating & ~1 != game.material:
            return codes.MATERIAL
        if rating & 1:
            return ended(DRAW, 0, codes.DEAD)
    if not node.total:
        return ended(DRAW, 0, codes.STALEMATE)
    for row in range(rules.first_verdict, rules.first_verdict if is_settled else rules.first_other):
        outcome = _verdict(rules, node, game, row)
        if outcome != OPEN:
            return outcome
    if node.clock >= SEVENTYFIVE_MOVES and node.clock >= rules.move_rule > 0:
        is_longer = rules.move_rule > SEVENTYFIVE_MOVES
        return ended(DRAW, 0, codes.MOVE_RULE if is_longer else codes.SEVENTYFIVE)
    return ended(DRAW, 0, codes.FIVEFOLD) if rules.repetition and game.seen >= 5 else OPEN


@inner
def decided(rules: Record, node: Record, outcome: int) -> int:
    for row in range(rules.first_other, rules.rows):
        is_open = rules.kinds[row] == codes.TIEBREAK and outcome >= 0 and outcome & 3 == DRAW
        if is_open and not rules.numbers[row, outcome >> 2]:
            lead = rules.worths[row, 0]
            for piece in range(2, 64, 2):
                lead += rules.worths[row, piece] * (node.counts[piece] - node.counts[piece + 1])
            outcome = outcome & ~3 | (lead < 0) if lead else outcome
    return outcome
