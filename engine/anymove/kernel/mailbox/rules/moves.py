"""The moves that leave no royal man in check. They are in the order of their origins."""

from anymove.kernel.jit import Record, called, inner, lowest, unsigned
from anymove.kernel.mailbox.codes import (
    CAPTURE,
    CASTLES,
    DROP,
    OPTIONAL,
    PASSING,
    PIECE,
    PROMOTES,
    QUIET,
)
from anymove.kernel.mailbox.records import MOST_MOVES, child_of, count_men, has, is_among
from anymove.kernel.mailbox.rules.attacks import (
    hop_span,
    is_attacked,
    is_in_check,
    step_onto,
    survey,
)
from anymove.kernel.mailbox.rules.make_move import lift, make, put

# With this many, the next man's moves might not fit.
TOO_MANY = MOST_MOVES - 256 * 64


@called
def _survives(rules: Record, node: Record, move: int) -> bool:
    """`royals.is_legal`."""
    own, theirs = rules.sides[node.turn], rules.royals & rules.sides[node.turn ^ 1]
    if is_among(theirs, node.cells[move >> 8 & 255]) and count_men(node, theirs, 0) == 1:
        return False
    after = child_of(node)
    make(rules, after, move)
    if node.present & rules.royals & own and not after.present & rules.royals & own:
        return False
    for kind in rules.last_royals[: 0 if move & 252 else rules.kinds_of_royals]:
        if count_men(after, kind & own, 0) < count_men(node, kind & own, 0) <= rules.most_royals:
            return False
    return not is_in_check(rules, after, node.turn)


@called
def is_legal(rules: Record, node: Record, move: int) -> bool:
    origin, square, king = move >> 16, move >> 8 & 255, node.kings[node.turn & 1]
    cell, taken = node.cells[origin & 255], node.cells[square]
    if rules.tries_all or rules.has_effects or move & 255 or origin >= DROP or origin == square:
        is_plus = rules.kinds_of_royals and rules.turns_over[cell, move >> 2 & 63] == 1
        return (not is_plus or _survives(rules, node, move & ~252)) and _survives(rules, node, move)
    node.cells[origin & 255], node.cells[square] = 0, cell
    king = square if origin == king else king
    is_safe = not is_attacked(rules, node, king, node.turn ^ 1, rules.checking)
    node.cells[origin & 255], node.cells[square] = cell, taken
    return is_safe


@called
def _promote(rules: Record, node: Record, move: int, step: int, size: int) -> int:
    cell, square, first = node.cells[move >> 16], step & 255, size
    if step & OPTIONAL:
        node.moves[size], size = move, size + 1
    for choice in range(1, rules.promotions[cell] + 1):
        is_open = True
        if rules.limit >= 0:
            numbers = rules.numbers[rules.limit]
            is_open = not (numbers[0] and rules.turns_over[cell, choice] and not node.cells[square])
            for at in range(2, 2 + 2 * numbers[1], 2):
                if is_among(numbers[at], rules.becomes[cell, choice]):
                    is_open = is_open and count_men(node, numbers[at], 0) < numbers[at + 1]
        if is_open:
            node.moves[size], size = move | choice << 2, size + 1
    if size == first and is_among(rules.leavers, cell) and has(rules.stands[cell & PIECE], square):
        node.moves[size], size = move, size + 1
    return size


@inner
def _offer(rules: Record, node: Record, origin: int, step: int, flag: int, size: int) -> int:
    """Add a step's move if it has the flag. Most are written first, which spares a branch."""
    move = origin << 16 | (step & 255) << 8
    if step & (PROMOTES | flag) == PROMOTES | flag:
        return _promote(rules, node, move, step, size)
    node.moves[unsigned(size)] = move
    return size + (step & flag != 0)


@called
def _without_repeats(node: Record, first: int, last: int) -> int:
    size = first
    for move in node.moves[first:last]:
        node.moves[size], is_new = move, True
        for known in node.moves[first:size]:
            is_new &= known != move
        size += is_new
    return size


@inner
def add_reach(rules: Record, node: Record, origin: int, size: int) -> int:
    """One man's moves, checks aside."""
    piece, color, first = node.cells[origin & 255] & PIECE, node.turn, size
    starts = rules.first_step[piece, origin & 255]
    at, hops, end = starts[0], starts[1], starts[2]
    while at < hops:
        step = rules.steps[unsigned(at)]
        cell = node.cells[step & 255]
        if not cell:
            size, at = _offer(rules, node, origin, step, QUIET, size), at + 1
            continue
        if cell & 1 != color:
            size = _offer(rules, node, origin, step, CAPTURE, size)
        at += step >> 16
    while at < end:
        behind, last, at = hop_span(rules, node, at, piece)
        for index in range(behind, last):
            step = rules.steps[unsigned(index)]
            cell = node.cells[step & 255]
            if not cell or cell & 1 != color:
                size = _offer(rules, node, origin, step, CAPTURE if cell else QUIET, size)
            if cell:
                break
    return _without_repeats(node, first, size) if is_among(rules.overlapping, piece) else size


@called
def _add_castlings(rules: Record, node: Record, king: int, size: int) -> int:
    for right in range(2 * node.turn, 2 * node.turn + 2):
        plan = rules.plans[right]
        is_open = node.rights >> right & 1 and plan[0] == king and plan[4]
        for word in range(4):
            is_open = is_open and not rules.clear[right, word] & (
                node.men[0, word] | node.men[1, word]
            )
        for square in range(rules.size if is_open else 0):
            if is_open and has(rules.route[right], square):
                stage = child_of(node)
                cell = lift(rules, stage, king)
                if square == plan[1]:  # The king passes over its rook, which then shields nothing.
                    lift(rules, stage, square)
                put(rules, stage, square, cell)
                is_open = not is_in_check(rules, stage, node.turn)
        move = king << 16 | plan[1] << 8 | CASTLES
        if is_open and _survives(rules, node, move):
            node.moves[size], size = move, size + 1
    return size


@called
def _add_drops(rules: Record, node: Record) -> None:
    for slot in range(rules.slot_count):
        piece = rules.slots[node.turn, slot]
        is_held = piece and node.held[rules.stores[piece]]
        for word in range(rules.words):
            squares = rules.drop_zones[piece, word] & ~(node.men[0, word] | node.men[1, word])
            squares = squares if is_held else 0
            is_doubtful = is_among(rules.royals, piece)
            doubts = squares if is_doubtful else squares & node.entering[word]
            squares = doubts if node.is_attacked else squares
            while doubts:
                bit = doubts & -doubts
                doubts ^= bit
                move = DROP + slot << 16 | 64 * word + lowest(bit) << 8
                squares ^= 0 if _survives(rules, node, move) else bit
            node.drops[slot, word] = squares


@called
def list_moves(rules: Record, node: Record) -> None:
    survey(rules, node)
    color, size, passer = node.turn & 1, 0, -1
    for square in rules.by_rank[: rules.size if rules.passers else 0]:
        if is_among(rules.passers & rules.sides[color], node.cells[square]):
            passer = square
            break
    is_calm = not (node.entering[0] | node.entering[1] | node.entering[2] | node.entering[3])
    is_special = node.skipped >= 0 or node.rights or passer >= 0
    for word in range(rules.words):
        men = node.men[color, word]
        while men and size < TOO_MANY:
            origin, first = 64 * word + lowest(men), size
            is_leaving = node.leaving[word] & men & -men
            men &= men - 1
            size = add_reach(rules, node, origin, size)
            if is_leaving or not is_calm:
                last, size = size, first
                for index in range(first, last):
                    move = node.moves[unsigned(size)] = node.moves[unsigned(index)]
                    if is_leaving or has(node.entering, move >> 8 & 255):
                        size += is_legal(rules, node, move)
                    else:
                        size += not node.is_attacked
            if is_special:
                cell = node.cells[origin & 255]
                if node.skipped >= 0 and is_among(rules.captors, cell):
                    size = _add_passing(rules, node, origin, size)
                if node.rights and is_among(rules.castlers, cell):
                    size = _add_castlings(rules, node, origin, size)
                if origin == passer and _survives(rules, node, origin << 16 | origin << 8):
                    node.moves[size], size = origin << 16 | origin << 8, size + 1
    node.size = size
    if rules.slot_count:
        _add_drops(rules, node)


@called
def _add_passing(rules: Record, node: Record, origin: int, size: int) -> int:
    step = step_onto(rules, node, origin, node.skipped)
    for index in range(size, _offer(rules, node, origin, step, CAPTURE, size)):
        move = node.moves[size] = node.moves[index] | PASSING
        size += is_legal(rules, node, move)
    return size
