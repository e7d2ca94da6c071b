"""The clauses that bar moves or force them."""

from anymove.kernel.jit import Record, called, inner
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import PASSING, PIECE
from anymove.kernel.mailbox.records import (
    child_of,
    count_men,
    count_moves,
    is_among,
    men_of,
    mover_of,
    occupied,
)
from anymove.kernel.mailbox.rules.attacks import checkers, is_facing, is_in_check
from anymove.kernel.mailbox.rules.make_move import enclosed, make
from anymove.kernel.mailbox.squares import Squares, nowhere, only


@inner
def captures_of(node: Record, entry: int) -> Squares:
    squares = node.targets[entry]
    return squares if node.stems[entry] & PASSING else squares & node.men[node.turn & 1 ^ 1]


@inner
def _force_captures(rules: Record, node: Record, men: int) -> None:
    forced = nowhere()
    for entry in range(node.first_drop):
        if is_among(men, node.cells[node.stems[entry] >> 16 & 255]):
            forced |= captures_of(node, entry)
    for entry in range(node.size if forced else 0):
        is_named = is_among(men, mover_of(rules, node, node.stems[entry]))
        node.targets[entry] = captures_of(node, entry) if is_named else nowhere()


@inner
def _force_drops(rules: Record, node: Record, men: int) -> None:
    pieces, forced = men & rules.sides[node.turn], nowhere()
    if count_men(node, pieces, 1) == count_men(node, pieces, 0):
        return
    for entry in range(node.first_drop, node.size):
        if not is_among(men, mover_of(rules, node, node.stems[entry])):
            node.targets[entry] = nowhere()
        forced |= node.targets[entry]
    for entry in range(node.first_drop if forced else 0):
        node.targets[entry] = nowhere()


@inner
def _is_place(rules: Record, node: Record, place: int, square: int) -> bool:
    near, theirs = rules.near[square], node.men[node.turn ^ 1]
    if place == codes.GRAVITY:
        return bool(near[1] < 0 or node.cells[near[1]])
    if place == codes.BESIDE:
        return bool(rules.neighbours[square] & node.men[node.turn])
    if place == codes.ENCLOSING and not rules.neighbours[square] & theirs:
        return False
    for way in range(8 if place == codes.ENCLOSING else 4):
        if place == codes.SLIDING:
            back = near[way ^ 1]
            while back >= 0 and not node.cells[back]:
                back = rules.near[back, way ^ 1]
            is_found = back < 0 and (near[way] < 0 or node.cells[near[way]] != 0)
        elif place == codes.ENCLOSING:
            is_found = near[way] in theirs and enclosed(rules, node, square, way, -1) > 0
        else:
            is_found = near[way] in theirs
        if is_found:
            return place != codes.APART
    return place == codes.APART


@inner
def _full_files(rules: Record, node: Record, row: int) -> Squares:
    men, full = men_of(node, node.turn, rules.men[row]), nowhere()
    for square in men:
        if len(men & rules.files[square]) >= rules.numbers[row, 0]:
            full |= rules.files[square]
    return full if rules.numbers[row, 0] else rules.board


@inner
def _full_colors(rules: Record, node: Record, row: int, is_named: int) -> Squares:
    """Another man may not take a square that the named ones need."""
    pieces, zone = rules.men[row] & rules.sides[node.turn], rules.zones[row, node.turn]
    total, men, full = count_men(node, pieces, 1), men_of(node, node.turn, pieces), nowhere()
    for shade in rules.dark, ~rules.dark:
        placed, free = len(men & shade), len(zone & shade & ~occupied(node))
        if is_named and placed >= (total + 1) // 2:
            full |= shade
        elif not is_named and placed + free <= total // 2:
            full |= shade & zone
    return full


@inner
def _is_barred(rules: Record, node: Record, row: int, move: int) -> bool:
    if rules.kinds[row] == codes.DROP_PLACE:
        return not _is_place(rules, node, rules.numbers[row, 0], move >> 8 & 255)
    after = child_of(node)
    make(rules, after, move)
    if rules.kinds[row] == codes.BIKJANG:
        return not after.passes and is_facing(rules, after)
    return is_in_check(rules, after, after.turn)


@inner
def _barred(rules: Record, node: Record, row: int, entry: int) -> Squares:
    kind, zone, stem = rules.kinds[row], rules.zones[row, node.turn], node.stems[entry]
    cell, origin = mover_of(rules, node, stem), only(stem >> 16)
    is_named, barred = is_among(rules.men[row], cell), nowhere()
    if kind == codes.BOTH_COLORS:
        return _full_colors(rules, node, row, is_named)
    if not is_named:
        return barred
    if kind == codes.PER_FILE:
        return _full_files(rules, node, row)
    if kind == codes.NO_KIN:
        return men_of(node, node.turn ^ 1, 1 << (cell & PIECE ^ 1))
    if kind == codes.NO_ENTRY:
        return zone & ~origin
    if kind == codes.STUCK:
        return origin
    if kind == codes.NO_FLIGHT:
        men = checkers(rules, node, node.turn)
        if not men:
            return barred
        return ~men if len(men) == 1 else rules.board
    if kind == codes.DROP_PLACE and zone & ~occupied(node):
        return ~zone
    for square in node.targets[entry]:
        if _is_barred(rules, node, row, stem | square << 8):
            barred |= only(square)
    return barred


@called
def restrict(rules: Record, node: Record) -> None:
    for row in range(rules.first_goal):
        kind = rules.kinds[row]
        if kind == codes.MUST_CAPTURE:
            _force_captures(rules, node, rules.men[row])
        elif kind == codes.MUST_DROP:
            _force_drops(rules, node, rules.men[row])
        elif kind == codes.BIKJANG and not is_facing(rules, node):
            continue
        elif kind != codes.STUCK or count_moves(node) > 1:
            bars_drops = kind > codes.MUST_DROP
            last = node.size if bars_drops or kind == codes.NO_CHECK else node.first_drop
            for entry in range(node.first_drop if bars_drops else 0, last):
                if node.targets[entry]:
                    node.targets[entry] &= ~_barred(rules, node, row, entry)
