"""The moves that leave no royal man in check. Their entries are in the order of their origins."""

from anymove.kernel.jit import Record, called, inner, unsigned
from anymove.kernel.mailbox.codes import CASTLES, DROP, PASSING, PIECE
from anymove.kernel.mailbox.records import (
    child_of,
    count_men,
    is_among,
    man_of,
    men_of,
    mover_of,
    occupied,
)
from anymove.kernel.mailbox.rules.attacks import attackers, is_in_check, look, survey, targets_of
from anymove.kernel.mailbox.rules.make_move import lift, make, put
from anymove.kernel.mailbox.squares import Squares, nowhere, only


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


@inner
def _is_legal(rules: Record, node: Record, move: int) -> bool:
    origin, square, king = move >> 16, move >> 8 & 255, node.kings[node.turn & 1]
    cell, taken = mover_of(rules, node, move), node.cells[square]
    if rules.has_several or rules.has_effects or move & 255 or is_among(rules.royals, cell):
        is_plus = rules.kinds_of_royals and rules.turns_over[cell, move >> 2 & 63] == 1
        return (not is_plus or _survives(rules, node, move & ~252)) and _survives(rules, node, move)
    men, is_safe = occupied(node) & ~only(origin) | only(square), True
    node.cells[square] = cell  # A hopper may care what its hurdle is.
    for watcher in node.watchers[: node.watched]:
        if watcher & 255 != square:
            is_safe &= king not in look(rules, node, watcher >> 8, watcher, men).capture
    node.cells[square] = taken
    return is_safe


@inner
def _add(node: Record, stem: int, squares: Squares) -> None:
    node.stems[unsigned(node.size)], node.targets[unsigned(node.size)] = stem, squares
    node.size += 1


@called
def _add_legal(rules: Record, node: Record, stem: int, squares: Squares) -> None:
    origin, doubts = stem >> 16, squares & node.entering
    is_new_royal = origin >= DROP and is_among(rules.royals, mover_of(rules, node, stem))
    if origin in node.leaving or stem & PASSING or is_new_royal:
        doubts = squares
    elif origin == node.kings[node.turn & 1]:  # It has been kept out of danger already.
        doubts = nowhere()
    elif node.is_attacked:
        squares = doubts
    for square in doubts:
        if not _is_legal(rules, node, stem | square << 8):
            squares ^= only(square)
    _add(node, stem, squares)


@inner
def _within_limits(rules: Record, node: Record, cell: int, choice: int) -> Squares:
    """Where a `PromotionLimit` allows a promotion."""
    numbers = rules.numbers[rules.limit]
    for at in range(2, 2 + 2 * numbers[1], 2):
        is_limited = is_among(numbers[at], rules.becomes[cell, choice])
        if is_limited and count_men(node, numbers[at], 0) >= numbers[at + 1]:
            return nowhere()
    return occupied(node) if numbers[0] and rules.turns_over[cell, choice] else rules.board


@called
def _add_choices(rules: Record, node: Record, stem: int, squares: Squares) -> None:
    """An entry for the moves without a promotion, and one for each promotion."""
    origin = stem >> 16 & 255
    cell = node.cells[origin] & 127
    promoting = squares & man_of(rules, cell, origin).promotes
    stuck = promoting & ~man_of(rules, cell, origin).optional
    squares ^= stuck
    choices = range(1, rules.promotions[cell] + 1 if promoting else 0)
    if rules.limit >= 0 and is_among(rules.leavers, cell):
        for choice in choices:
            stuck &= ~_within_limits(rules, node, cell, choice)
        squares |= stuck & rules.stands[cell & PIECE]
    _add_legal(rules, node, stem, squares)
    for choice in choices:
        allowed = _within_limits(rules, node, cell, choice) if rules.limit >= 0 else promoting
        _add_legal(rules, node, stem | choice << 2, promoting & allowed)


@called
def _add_castlings(rules: Record, node: Record, king: int) -> None:
    for right in range(2 * node.turn, 2 * node.turn + 2):
        plan = rules.plans[right]
        is_open = node.rights >> right & 1 and plan[0] == king and plan[4]
        if not is_open or rules.clear[right] & occupied(node):
            continue
        for square in rules.route[right]:
            stage = child_of(node)
            cell = lift(rules, stage, king)
            if square == plan[1]:  # The king passes over its rook, which then shields nothing.
                lift(rules, stage, square)
            put(rules, stage, square, cell)
            is_open = is_open and not is_in_check(rules, stage, node.turn)
        if is_open and _survives(rules, node, king << 16 | plan[1] << 8 | CASTLES):
            _add(node, king << 16 | CASTLES, only(plan[1]))


@inner
def _passer(rules: Record, node: Record) -> int:
    """The man that passes for its side: the first by rank that may."""
    passer = -1
    for square in men_of(node, node.turn, rules.passers):
        if passer < 0 or rules.ranked[square] < rules.ranked[passer]:
            passer = square
    return passer


@called
def list_moves(rules: Record, node: Record) -> None:
    danger, color = survey(rules, node), node.turn & 1
    passer = _passer(rules, node) if rules.passers else -1
    captors = attackers(rules, node, node.skipped, color) if node.skipped >= 0 else nowhere()
    special = rules.board if node.is_attacked else node.leaving | captors | only(passer)
    for right in range(2 * color, 2 * color + 2 if node.rights else 0):
        special |= only(rules.plans[right, 0] if node.rights >> right & 1 else -1)
    node.size = 0
    for origin in node.men[color]:
        piece, squares = node.cells[origin] & PIECE, targets_of(rules, node, origin)
        squares &= ~danger if origin == node.kings[color] else squares
        unusual = node.entering | man_of(rules, piece, origin).promotes
        if not only(origin) & special | squares & unusual:
            _add(node, origin << 16, squares)
            continue
        _add_choices(rules, node, origin << 16, squares)
        if origin in captors and is_among(rules.captors, piece):
            _add_choices(rules, node, origin << 16 | PASSING, only(node.skipped))
        if node.rights and is_among(rules.castlers, piece):
            _add_castlings(rules, node, origin)
        if origin == passer and _survives(rules, node, origin << 16 | origin << 8):
            _add(node, origin << 16, only(origin))
    node.first_drop = node.size
    for slot in range(rules.slot_count):
        piece = rules.slots[color, slot] & PIECE
        if piece and node.held[rules.stores[piece] & PIECE]:
            squares = rules.drop_zones[piece] & ~occupied(node)
            if squares & node.entering or node.is_attacked or is_among(rules.royals, piece):
                _add_legal(rules, node, DROP + slot << 16, squares)
            else:
                _add(node, DROP + slot << 16, squares)
