"""Making a move in place, as the stages of `referee/making.py` and the clauses do."""

from anymove.board.limits import MAX_COUNTER, MAX_TALLY
from anymove.kernel.jit import Record, called, inner, lowest
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import CASTLES, DROP, PASSING, PIECE
from anymove.kernel.mailbox.records import count_men, is_among, mixed, occupied
from anymove.kernel.mailbox.rules.attacks import checkers, is_in_check, pieces_on
from anymove.kernel.mailbox.squares import only


@called
def put(rules: Record, node: Record, square: int, cell: int) -> None:
    piece = cell & PIECE
    node.cells[square & 255] = cell
    node.men[cell & 1] |= only(square)
    node.counts[piece] += 1
    node.present |= 1 << piece
    node.key ^= mixed(cell << 8 | square)
    if is_among(rules.kings, piece):
        node.kings[cell & 1] = square


@called
def lift(rules: Record, node: Record, square: int) -> int:
    cell: int = node.cells[square & 255] & 127
    piece = cell & PIECE
    node.cells[square & 255] = 0
    node.men[cell & 1] ^= only(square)
    node.counts[piece] -= 1
    node.present ^= 0 if node.counts[piece] else 1 << piece
    node.key ^= mixed(cell << 8 | square)
    node.rights &= rules.keeps[square & 255]
    if node.kings[cell & 1] == square:
        node.kings[cell & 1] = -1
    return cell


@called
def enclosed(rules: Record, node: Record, square: int, way: int, origin: int) -> int:
    """How many enemies lie between a square and a man of the mover's, or where it came from."""
    count, at = 0, rules.near[square, way]
    while at >= 0 and node.cells[at] and node.cells[at] & 1 != node.turn:
        count, at = count + 1, rules.near[at, way]
    return count if at >= 0 and (node.cells[at] or at == origin) else 0


@called
def _apply_effects(rules: Record, node: Record, origin: int, square: int, victim: int) -> None:
    if rules.blast >= 0 and victim:
        immune = rules.numbers[rules.blast, 0]
        for near in rules.near[square]:
            cell = node.cells[near] if near >= 0 else 0
            if cell and not is_among(immune | rules.men[rules.blast], cell):
                lift(rules, node, near)
        if not is_among(immune, node.cells[square]):
            lift(rules, node, square)
    if rules.flip >= 0:
        encloses, is_backed = rules.numbers[rules.flip, 0], rules.numbers[rules.flip, 1]
        is_backed |= origin < DROP
        for near in rules.near[square]:
            is_backed |= near >= 0 and is_among(rules.sides[node.turn], node.cells[near])
        for way in range(8 if is_backed else 0):
            near = rules.near[square, way]
            count = int(near >= 0 and is_among(rules.sides[node.turn ^ 1], node.cells[near]))
            for _ in range(enclosed(rules, node, square, way, origin) if encloses else count):
                put(rules, node, near, lift(rules, node, near) ^ 1)
                near = rules.near[near, way]


@inner
def right_of(color: int, king: int, rook: int) -> int:
    return 2 * color + (rook < king)


@called
def make(rules: Record, node: Record, move: int) -> int:
    """All that bears on whether the move is legal. It gives the man that was captured."""
    color, origin, square, choice = node.turn, move >> 16, move >> 8 & 255, move >> 2 & 63
    victim, skipped, passes = 0, -1, 0
    node.clock += 1
    if origin >= DROP:
        piece = rules.slots[color, origin - DROP]
        node.held[rules.stores[piece]] -= 1
        put(rules, node, square, piece)
        node.clock = 0 if rules.move_rule else node.clock
    elif origin == square:
        passes = node.passes + 1
    elif move & CASTLES:
        plan = rules.plans[right_of(color, origin, square)]
        king, rook = lift(rules, node, origin), lift(rules, node, square)
        put(rules, node, plan[2], king & PIECE)
        put(rules, node, plan[3], rook & PIECE)
    else:
        cell = lift(rules, node, origin)
        if move & PASSING or node.cells[square]:
            victim = lift(rules, node, node.victim if move & PASSING else square)
        put(rules, node, square, rules.becomes[cell, choice])
        if victim or is_among(rules.pawns, cell):
            node.clock = 0
        if is_among(rules.pawns, cell) and not move & 255:
            skipped = rules.skips[color, origin, square] - 1
        if is_among(rules.anchors, cell):
            node.rights &= 3 if color else 12
    if rules.has_effects and origin != square and not move & CASTLES:
        _apply_effects(rules, node, origin, square, victim)
    if skipped >= 0 and (node.cells[skipped] or not node.cells[square]):
        skipped = -1
    node.turn, node.skipped, node.victim, node.passes = color ^ 1, skipped, square, passes
    return victim


@called
def _moves_to_hold_out(rules: Record, node: Record, row: int, color: int) -> int:
    numbers = rules.numbers[row]
    longest, few, men = numbers[0], numbers[1], len(node.men[color])
    has_pawn = node.present & rules.pawns
    if len(node.men[color ^ 1]) == 1:
        return 0
    if men > 1:
        return longest if (men <= few if few else not has_pawn) else 0
    for at in range(5, 5 + 3 * numbers[4] if not has_pawn else 0, 3):
        if count_men(node, numbers[at] & rules.sides[color ^ 1], 0) >= numbers[at + 1]:
            return int(numbers[at + 2])
    return 0


@inner
def _count(rules: Record, node: Record, row: int, victim: int, choice: int) -> None:
    from_men, own = rules.numbers[row, 2], len(node.men[node.turn])
    others = len(node.men[node.turn ^ 1])
    first = 2 * (own + others) if from_men else 0
    node.count = min(node.count + 1, MAX_COUNTER) if node.limit else 0
    took_pawn = from_men and is_among(rules.pawns, victim) and others == 1
    moves = _moves_to_hold_out(rules, node, row, node.turn ^ 1) if took_pawn else 0
    if moves:
        node.limit, node.count = 2 * moves, first - 1
    may_begin = not node.limit or (own == 1 and (victim or choice))
    moves = _moves_to_hold_out(rules, node, row, node.turn) if may_begin else 0
    if moves:
        node.limit, node.count = 2 * moves, first if own == 1 else 0


@inner
def _is_progress(rules: Record, row: int, move: int, cell: int) -> bool:
    origin, square, choice = move >> 16, move >> 8 & 255, move >> 2 & 63
    if choice and not (rules.turns_over[cell, choice] and rules.numbers[row, 0]):
        return True
    if not is_among(rules.men[row], cell) or origin == square:
        return False
    return origin not in rules.walks[cell & PIECE, square]


@inner
def _grant_rights(rules: Record, node: Record, row: int, move: int) -> None:
    origin, square, numbers = move >> 16, move >> 8 & 255, rules.numbers[row]
    if numbers[0] and move & CASTLES:
        node.rights &= ~(1 << right_of(node.turn, origin, square))
    is_due = numbers[2] and count_men(node, rules.sides[0] | rules.sides[1], 1) == len(
        occupied(node)
    )
    for right in range(4 if origin >= DROP else 0):
        king, rook, own = rules.plans[right, 0], rules.plans[right, 1], rules.sides[right >> 1]
        is_home = is_among(rules.castlers & own, node.cells[king])
        if is_due or (numbers[1] and square in (king, rook)):
            node.rights |= (is_home & is_among(rules.rooks & own, node.cells[rook])) << right


@called
def advance(rules: Record, node: Record, move: int) -> int:
    """`make`, and then all that is counted."""
    color, clock, cell = node.turn, node.clock, node.cells[move >> 16 & 255] & 127
    victim = make(rules, node, move)
    gain = rules.gains[victim]
    if gain:
        node.held[gain] = min(node.held[gain] + 1, MAX_TALLY)
    for row in range(rules.first_goal, rules.rows):
        kind = rules.kinds[row]
        if kind == codes.CHECKS:
            node.checks[color] -= node.checks[color] > 0 and is_in_check(rules, node, color ^ 1)
        elif kind == codes.STRONG_MATE:
            pieces = pieces_on(node, checkers(rules, node, color ^ 1))
            node.runs[color] = pieces != 0 and (node.runs[color] or pieces & rules.men[row]) != 0
        elif kind == codes.COUNT:
            _count(rules, node, row, victim, move >> 2 & 63)
        elif kind == codes.PROGRESS and move >> 16 < DROP and not victim:
            node.clock = 0 if _is_progress(rules, row, move, cell) else clock + 1
        elif kind == codes.RIGHTS:
            _grant_rights(rules, node, row, move)
        elif kind == codes.SUPPLY:
            pieces = rules.men[row] & rules.sides[color]
            while pieces:
                node.held[lowest(pieces)] = 1
                pieces &= pieces - 1
    return victim
