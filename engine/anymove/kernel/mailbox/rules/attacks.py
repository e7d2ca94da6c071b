"""Where a man reaches, who is in check, and which moves need a trial."""

from anymove.kernel.jit import Record, called, inner, unsigned
from anymove.kernel.mailbox.codes import FACER, PIECE
from anymove.kernel.mailbox.records import count_men, is_among, man_of, occupied
from anymove.kernel.mailbox.squares import Squares, nowhere, only


@inner
def _shade(rules: Record, layer: int, men: Squares) -> Squares:
    hidden = nowhere()
    for square in men & rules.blockers[layer]:
        hidden |= rules.sets[unsigned(rules.shadows[layer, square])]
    return hidden


@called
def _look(rules: Record, node: Record, man: Record, piece: int, men: Squares) -> None:
    quiet = capture = sight = nowhere()
    for layer in range(man.first, man.last):
        squares = ~_shade(rules, layer, men)
        sight |= squares & rules.blockers[layer] | rules.gates[layer]
        if rules.is_hop[layer]:
            hurdles, squares = men & squares & rules.blockers[layer], nowhere()
            for hurdle in hurdles:
                if not (is_among(rules.shy, piece) and node.cells[hurdle] & PIECE | 1 == piece | 1):
                    squares |= rules.sets[unsigned(rules.behind[layer, hurdle])]
            squares &= ~_shade(rules, layer, men & squares)
            sight |= squares
        quiet |= squares & rules.quiet[layer]
        capture |= squares & rules.capture[layer]
    man.quiet, man.capture, man.sight = quiet, capture, sight
    # The reach of a shy man depends on more than where men stand, so it is never taken for known.
    man.seen = ~nowhere() if is_among(rules.shy, piece) else men & sight


@inner
def look(rules: Record, node: Record, piece: int, origin: int, men: Squares) -> Record:
    """A man, with its reach among `men`. Most men see what they saw the last time."""
    man = man_of(rules, piece, origin)
    if men & man.sight ^ man.seen:
        _look(rules, node, man, piece, men)
    return man


@inner
def targets_of(rules: Record, node: Record, origin: int) -> Squares:
    """The moves of one man of the mover's, checks aside."""
    men = occupied(node)
    man = look(rules, node, node.cells[origin & 255] & PIECE, origin, men)
    return man.quiet & ~men | man.capture & node.men[node.turn & 1 ^ 1]


@inner
def can_attack(
    rules: Record, node: Record, piece: int, origin: int, square: int, men: Squares
) -> bool:
    is_near = square in man_of(rules, piece, origin).scope
    return is_near and square in look(rules, node, piece, origin, men).capture


@called
def attackers(rules: Record, node: Record, square: int, color: int) -> Squares:
    """The men of a colour that could capture on a square."""
    found, men = nowhere(), occupied(node)
    for origin in node.men[color & 1] & rules.sources[color & 1, square & 255]:
        if can_attack(rules, node, node.cells[origin] & PIECE, origin, square, men):
            found |= only(origin)
    return found


@inner
def checkers(rules: Record, node: Record, color: int) -> Squares:
    """For a side with one king."""
    king = node.kings[color]
    return attackers(rules, node, king, color ^ 1) if king >= 0 else nowhere()


@inner
def pieces_on(node: Record, squares: Squares) -> int:
    pieces = 0
    for square in squares:
        pieces |= 1 << (node.cells[square] & PIECE)
    return pieces


@called
def is_facing(rules: Record, node: Record) -> bool:
    white, black = node.kings[0], node.kings[1]
    return black >= 0 and can_attack(rules, node, FACER, black, white, occupied(node))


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
    if rules.bars_facing and square == node.kings[color] and is_facing(rules, node):
        return True
    return bool(attackers(rules, node, square, color ^ 1))


@called
def is_in_check(rules: Record, node: Record, color: int) -> bool:
    if not rules.has_several:
        return node.kings[color] >= 0 and _is_threatened(rules, node, node.kings[color], color)
    royals, together = rules.royals, 0
    for kind in rules.last_royals[: rules.kinds_of_royals]:
        royals |= kind if count_men(node, kind & rules.sides[color], 0) <= rules.most_royals else 0
        together |= kind if rules.is_together else 0
    attacked = safe = 0
    for square in node.men[color]:
        if is_among(royals | together, node.cells[square]):
            if not _is_threatened(rules, node, square, color):
                safe += is_among(together, node.cells[square])
            elif is_among(royals, node.cells[square]):
                return True
            else:
                attacked += 1
    return attacked > 0 and not safe


@inner
def _note_lines(rules: Record, node: Record, man: Record, origin: int, king: int) -> None:
    for layer in range(man.first, man.last):
        if king in rules.capture[layer]:
            line = rules.sets[unsigned(rules.between[layer, king & 255])]
            blockers = line & occupied(node)
            if rules.is_hop[layer]:
                node.leaving |= line
            elif len(blockers) == 1:
                node.leaving |= blockers
            if rules.is_hop[layer] or not blockers:
                node.entering |= line | only(origin)


@inner
def survey(rules: Record, node: Record) -> Squares:
    """Find the squares `leaving` or `entering` which may decide whether the king is safe, and the
    `watchers` that could ever attack it. It gives squares on which the king would be attacked.
    """
    color, king = node.turn & 1, node.kings[node.turn & 1]
    danger = node.leaving = node.entering = nowhere()
    node.is_attacked = node.watched = 0
    if rules.has_effects:
        node.leaving, node.entering = only(king), node.men[color ^ 1]
    if rules.has_several:
        node.leaving = node.entering = rules.board
    if king < 0 or rules.has_several:
        return danger
    zone, count = targets_of(rules, node, king) | only(king), 0
    for origin in node.men[color ^ 1]:  # Each is written and then kept or not, without a branch.
        piece = node.cells[origin] & PIECE
        node.watchers[unsigned(count)] = piece << 8 | origin
        count += bool(man_of(rules, piece, origin).scope & zone)
    if rules.bars_facing and node.kings[color ^ 1] >= 0:
        node.watchers[count] = FACER << 8 | node.kings[color ^ 1]
        count += 1
    men = occupied(node) ^ only(king)
    for watcher in node.watchers[:count]:
        man = look(rules, node, watcher >> 8, watcher, men)
        danger |= man.capture
        if king in man.scope:
            node.watchers[node.watched] = watcher
            node.watched += 1
            _note_lines(rules, node, man, watcher & 255, king)
    node.is_attacked = king in danger
    if node.is_attacked and (rules.has_effects or rules.is_bikjang):  # It may be no check.
        node.leaving = node.entering = rules.board
    return nowhere() if rules.has_effects else danger
