"""Who attacks a square, who is in check, and which moves need a trial.

The ways to attack a square form a tree, which is walked outwards from it. A man on a branch either
attacks from there or hides the rest of the branch.
"""

from anymove.kernel.jit import Record, called, inner, lowest, unsigned
from anymove.kernel.mailbox.codes import CAPTURE, FACING, PIECE
from anymove.kernel.mailbox.records import add, count_men, is_among


@inner
def hop_span(rules: Record, node: Record, at: int, cell: int) -> tuple[int, int, int]:
    """The steps that lie behind the hurdle of the hop at `at`, and where the next hop begins."""
    head = rules.steps[unsigned(at)]
    first = at + 1 + (head & 255)
    end = first + (head >> 8 & 255)
    for index in range(at + 1, end):
        hurdle = node.cells[rules.steps[unsigned(index)] & 255]
        if hurdle:
            is_kin = is_among(rules.shy, cell) and not (hurdle ^ cell) & PIECE & ~1
            if index >= first and not is_kin:
                return index + 1, min(end, index + 1 + (head >> 16)), end
            break
    return end, end, end


@called
def hop_onto(rules: Record, node: Record, at: int, cell: int, target: int) -> int:
    """The step on which one hop could capture on a square, or 0."""
    first, last, _ = hop_span(rules, node, at, cell)
    for index in range(first, last):
        step = rules.steps[unsigned(index)]
        if step & 255 == target:
            return step if step & CAPTURE else 0
        if node.cells[unsigned(step & 255)]:
            break
    return 0


@called
def step_onto(rules: Record, node: Record, origin: int, target: int) -> int:
    """The same for any way in which the man on `origin` moves."""
    cell = node.cells[origin] & PIECE
    starts = rules.first_step[cell, origin]
    at, hops, end = starts[0], starts[1], starts[2]
    while at < hops:
        step: int = rules.steps[at]
        if step & 255 == target and step & CAPTURE:
            return step
        at += step >> 16 if node.cells[step & 255] else 1
    while at < end:
        found = hop_onto(rules, node, at, cell, target)
        if found:
            return found
        at = hop_span(rules, node, at, cell)[2]
    return 0


@called
def is_attacked(rules: Record, node: Record, square: int, color: int, pieces: int) -> bool:
    """By one of some `pieces` of a colour."""
    side, here = color & 1, square & 255
    at, end = rules.first_line[side, here], rules.first_line[side, here + 1]
    while at < end:
        line = rules.lines[unsigned(at)]
        cell = node.cells[line & 255]
        if cell:
            if rules.attackers[unsigned(at)] & rules.bits[cell & 127] & pieces:
                return True
            at += line >> 8
        else:
            at += 1
    for index in range(rules.first_hop[side, here], rules.first_hop[side, here + 1]):
        hop = rules.hops[index]
        piece = hop >> 8 & PIECE
        is_there = node.cells[unsigned(hop & 255)] & PIECE == piece and is_among(pieces, piece)
        if is_there and hop_onto(rules, node, hop >> 16, piece, square):
            return True
    return False


@inner
def is_facing(rules: Record, node: Record) -> bool:
    return node.kings[0] >= 0 and is_attacked(rules, node, node.kings[0], 1, FACING)


@called
def _is_threatened(rules: Record, node: Record, square: int, color: int) -> bool:
    """Whether a royal man of a colour is in check."""
    if rules.is_bikjang and node.passes and is_facing(rules, node):
        return False
    if rules.blast >= 0:
        theirs = rules.royals & rules.sides[color ^ 1]
        fragile, beside = theirs & ~rules.numbers[rules.blast, 0], 0
        for near in rules.near[square]:
            beside += near >= 0 and is_among(fragile, node.cells[near])
        if beside and beside == count_men(node, theirs, 0):
            return False
        if theirs & rules.started and not count_men(node, theirs, 1):
            return False
    pieces = rules.checking if square == node.kings[color] else ~FACING
    return is_attacked(rules, node, square, color ^ 1, pieces)


@called
def is_in_check(rules: Record, node: Record, color: int) -> bool:
    if not rules.has_several:
        return node.kings[color] >= 0 and _is_threatened(rules, node, node.kings[color], color)
    royals, together = rules.royals, 0
    for kind in rules.last_royals[: rules.kinds_of_royals]:
        royals |= kind if count_men(node, kind & rules.sides[color], 0) <= rules.most_royals else 0
        together |= kind if rules.is_together else 0
    attacked = safe = 0
    for word in range(rules.words):
        men = node.men[color, word]
        while men:
            square = 64 * word + lowest(men)
            men &= men - 1
            if is_among(royals | together, node.cells[square]):
                if not _is_threatened(rules, node, square, color):
                    safe += is_among(together, node.cells[square])
                elif is_among(royals, node.cells[square]):
                    return True
                else:
                    attacked += 1
    return attacked > 0 and not safe


@called
def checkers(rules: Record, node: Record, color: int) -> tuple[int, int, int]:
    """For a side with one king: how many men check it, their pieces, and the square of one."""
    count, pieces, origin = 0, 0, -1
    for square in range(rules.size if node.kings[color] >= 0 else 0):
        cell = node.cells[square]
        if cell and cell & 1 != color and step_onto(rules, node, square, node.kings[color]):
            count, pieces, origin = count + 1, pieces | 1 << (cell & PIECE), square
    return count, pieces, origin


@inner
def survey(rules: Record, node: Record) -> None:
    """Find the squares `leaving` or `entering` which may decide whether the king is safe."""
    color, king = node.turn & 1, node.kings[node.turn & 1]
    node.is_attacked = 0
    for word in range(4):
        node.leaving[word] = -rules.tries_all
        node.entering[word] = -rules.tries_all | (node.men[color ^ 1, word] & -rules.has_effects)
    if king < 0 or rules.tries_all:
        return
    add(node.leaving, king)
    at, end = rules.first_line[color ^ 1, king], rules.first_line[color ^ 1, king + 1]
    blocker = hidden = 0
    while at < end:
        line = rules.lines[unsigned(at)]
        cell = node.cells[unsigned(line & 255)]
        if not cell:
            at += 1
        elif cell & 1 == color and at >= hidden:
            blocker, hidden, at = line & 255, at + (line >> 8), at + 1
        else:
            if rules.attackers[unsigned(at)] & rules.bits[cell & 127] & rules.checking:
                if at < hidden:
                    add(node.leaving, blocker)
                else:
                    node.is_attacked, way = 1, at
                    while way >= 0:
                        add(node.entering, rules.lines[way] & 255)
                        way = rules.parents[way]
            at += line >> 8
    for index in range(rules.first_hop[color ^ 1, king], rules.first_hop[color ^ 1, king + 1]):
        hop = rules.hops[index]
        piece = hop >> 8 & PIECE
        if node.cells[hop & 255] & PIECE == piece:
            node.is_attacked |= hop_onto(rules, node, hop >> 16, piece, king) != 0
            add(node.entering, hop & 255)
            for step in rules.steps[(hop >> 16) + 1 : hop_span(rules, node, hop >> 16, piece)[2]]:
                if step & 255 == king:
                    break
                add(node.leaving, step & 255)
                add(node.entering, step & 255)
    if node.is_attacked and (rules.has_effects or rules.is_bikjang):  # It may be no check.
        node.leaving[:] = node.entering[:] = -1
