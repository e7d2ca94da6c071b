"""The clauses that bar moves or force them."""

from anymove.kernel.jit import Record, called, inner, lowest, popcount
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.codes import DROP, PASSING, PIECE
from anymove.kernel.mailbox.records import child_of, count_men, has, is_among, size_of
from anymove.kernel.mailbox.rules.attacks import checkers, is_facing, is_in_check
from anymove.kernel.mailbox.rules.make_move import enclosed, make


@inner
def count_moves(rules: Record, node: Record) -> int:
    total: int = node.size
    for slot in range(rules.slot_count):
        total += size_of(node.drops[slot])
    return total


@called
def _is_barred_after(rules: Record, node: Record, kind: int, move: int) -> bool:
    after = child_of(node)
    make(rules, after, move)
    if kind == codes.BIKJANG:
        return not after.passes and is_facing(rules, after)
    return is_in_check(rules, after, after.turn)


@inner
def _narrow_moves(rules: Record, node: Record, row: int) -> None:
    kind, checker, size = rules.kinds[row], -1, 0
    if kind == codes.NO_FLIGHT:
        count, _, checker = checkers(rules, node, node.turn)
        if not count:
            return
        checker = checker if count == 1 else -1
    elif (kind == codes.BIKJANG and not is_facing(rules, node)) or (
        kind == codes.STUCK and count_moves(rules, node) < 2
    ):
        return
    for move in node.moves[: node.size]:
        origin, square = move >> 16 & 255, move >> 8 & 255
        cell, taken = node.cells[origin], node.cells[square]
        is_named, is_capture = is_among(rules.men[row], cell), taken and (taken ^ cell) & 1
        if kind == codes.MUST_CAPTURE:
            is_barred = not (is_named and (is_capture or move & PASSING))
        elif not is_named:
            is_barred = False
        elif kind == codes.NO_FLIGHT:
            is_barred = square != checker
        elif kind == codes.NO_KIN:
            is_barred = (taken ^ cell) & PIECE == 1
        elif kind == codes.NO_ENTRY:
            is_barred = square != origin and has(rules.zones[row, node.turn], square) != 0
        elif kind == codes.STUCK:
            is_barred = square == origin
        else:
            is_barred = _is_barred_after(rules, node, kind, move)
        if not is_barred:
            node.moves[size], size = move, size + 1
    if kind == codes.MUST_CAPTURE and size:
        node.drops[: rules.slot_count] = 0
    if kind != codes.MUST_CAPTURE or size:
        node.size = size


@called
def _is_place(rules: Record, node: Record, place: int, square: int) -> bool:
    own, near = rules.sides[node.turn], rules.near[square]
    if place == codes.GRAVITY:
        return bool(near[1] < 0 or node.cells[near[1]])
    for way in range(8 if place <= codes.BESIDE else 4):
        cell = node.cells[near[way]] if near[way] >= 0 else 0
        if place == codes.SLIDING:
            back = near[way ^ 1]
            while back >= 0 and not node.cells[back]:
                back = rules.near[back, way ^ 1]
            is_found = back < 0 and (near[way] < 0 or cell != 0)
        elif place == codes.BESIDE:
            is_found = is_among(own, cell) != 0
        else:
            is_found = cell != 0 and not is_among(own, cell)
            if is_found and place == codes.ENCLOSING:
                is_found = enclosed(rules, node, square, way, -1) > 0
        if is_found:
            return place != codes.APART
    return place == codes.APART


@inner
def _close_files(rules: Record, node: Record, row: int, slot: int) -> None:
    node.crowds[:] = 0
    for word in range(rules.words):
        men = node.men[node.turn, word]
        while men:
            square = 64 * word + lowest(men) & 255
            men &= men - 1
            node.crowds[rules.files[square]] += is_among(rules.men[row], node.cells[square])
    for file in range(16):
        for word in range(4 if node.crowds[file] >= rules.numbers[row, 0] else 0):
            node.drops[slot, word] &= ~rules.file_squares[file, word]


@inner
def _close_colors(rules: Record, node: Record, row: int, slot: int, is_named: int) -> None:
    pieces, zone = rules.men[row] & rules.sides[node.turn], rules.zones[row, node.turn]
    total = count_men(node, pieces, 1)
    for shade in range(2):
        placed = free = 0
        for square in range(rules.size):
            if has(rules.dark, square) == shade:
                placed += is_among(pieces, node.cells[square])
                free += has(zone, square) and not node.cells[square]
        is_closed = placed >= (total + 1) // 2 if is_named else placed + free <= total // 2
        for word in range(4 if is_closed else 0):
            closed = rules.dark[word] if shade else ~rules.dark[word]
            node.drops[slot, word] &= ~(closed if is_named else closed & zone[word])


@inner
def _narrow_drops(rules: Record, node: Record, row: int) -> None:
    kind, zone = rules.kinds[row], rules.zones[row, node.turn]
    if kind == codes.BIKJANG and not is_facing(rules, node):
        return
    is_first_open = is_forced = False
    for word in range(4 if kind == codes.DROP_PLACE else 0):
        is_first_open |= zone[word] & ~(node.men[0, word] | node.men[1, word]) != 0
    if kind == codes.MUST_DROP:
        pieces = rules.men[row] & rules.sides[node.turn]
        if count_men(node, pieces, 1) == count_men(node, pieces, 0):
            return
    for slot in range(rules.slot_count):
        drops = node.drops[slot]
        if not drops[0] | drops[1] | drops[2] | drops[3]:
            continue
        is_named = is_among(rules.men[row], rules.slots[node.turn, slot])
        if kind == codes.MUST_DROP:
            is_forced |= is_named != 0
            drops[: 0 if is_named else 4] = 0
        elif kind == codes.BOTH_COLORS:
            _close_colors(rules, node, row, slot, is_named)
        elif is_named and kind == codes.PER_FILE:
            _close_files(rules, node, row, slot)
        elif is_named:
            for word in range(rules.words):
                squares = drops[word]
                while squares:
                    square = 64 * word + lowest(squares)
                    if is_first_open:
                        is_barred = not has(zone, square)
                    elif kind == codes.DROP_PLACE:
                        is_barred = not _is_place(rules, node, rules.numbers[row, 0], square)
                    else:
                        move = DROP + slot << 16 | square << 8
                        is_barred = _is_barred_after(rules, node, kind, move)
                    drops[word] ^= squares & -squares if is_barred else 0
                    squares &= squares - 1
    if is_forced:
        node.size = 0


@called
def restrict(rules: Record, node: Record) -> None:
    for row in range(rules.first_goal):
        kind = rules.kinds[row]
        if kind <= codes.MUST_CAPTURE:
            _narrow_moves(rules, node, row)
        if kind > codes.MUST_CAPTURE or kind == codes.NO_CHECK or kind == codes.BIKJANG:
            _narrow_drops(rules, node, row)


@inner
def nth_drop(rules: Record, node: Record, number: int) -> int:
    for slot in range(rules.slot_count):
        for word in range(rules.words):
            squares = node.drops[slot, word]
            if number < popcount(squares):
                for _ in range(number):
                    squares &= squares - 1
                return DROP + slot << 16 | 64 * word + lowest(squares) << 8
            number -= popcount(squares)
    return 0
