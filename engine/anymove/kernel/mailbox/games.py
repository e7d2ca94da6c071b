"""Random games, the same move for move as `rules/game.py` plays, and their census."""

from anymove.kernel.jit import Array, Record, called, entry, inner, lowest
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.attacks import is_in_check
from anymove.kernel.mailbox.codes import CASTLES, DOUBT, DRAW, DROP, LOSS, OPEN, PASSING, PIECE
from anymove.kernel.mailbox.goals import find_legal
from anymove.kernel.mailbox.making import advance, put, right_of
from anymove.kernel.mailbox.records import (
    RATINGS,
    VISITS,
    child_of,
    copy_position,
    ended,
    has,
    mixed,
)
from anymove.kernel.mailbox.restrictions import nth_drop
from anymove.kernel.rng import below
from anymove.pieces.roles import FIFTY_MOVES, SEVENTYFIVE_MOVES

# The log has each move, from bit 32 on its man, and this if the king could also walk to its square.
AMBIGUOUS = 1 << 30
_SQUARES, _TURNS, _CAPTURES, _STARTERS, _SURVIVORS = range(5)


@called
def _key_of(rules: Record, node: Record, material: int, has_passing: int) -> int:
    """Of a position, or with `material` of only its men and the colours of their squares."""
    key: int = 0 if material else node.key
    for square in range(rules.size if material else 0):
        key += mixed(node.cells[square] << 1 | has(rules.dark, square))
    for slot in range(rules.slot_count):
        for color in range(2):
            key += node.held[rules.slots[color, slot]] * mixed(1 << 20 | slot << 1 | color)
    if material:
        return key
    rest = node.turn | node.rights << 1 | node.checks[0] << 8 | node.checks[1] << 16
    return key ^ mixed(
        ~(rest | (has_passing << 16 | node.skipped << 8 | node.victim) * has_passing << 24)
    )


@entry
def prepare(all_rules: Array, nodes: Array) -> int:
    """Work out the rest of the first node from its cells. It gives the position's key."""
    rules, node = all_rules[0], nodes[0]
    node.men[:], node.counts[:], node.kings[:], node.present, node.key = 0, 0, -1, 0, 0
    for square in range(rules.size):
        if node.cells[square]:
            put(rules, node, square, node.cells[square])
    return _key_of(rules, node, 0, node.skipped >= 0)


@called
def _visit(game: Record, key: int) -> int:
    """How often a position has now stood in this game."""
    at = key & VISITS - 1
    while game.visits[at, 1] >> 16 == game.stamp and game.visits[at, 0] != key:
        at = at + 1 & VISITS - 1
    count: int = game.visits[at, 1] & 0xFFFF if game.visits[at, 1] >> 16 == game.stamp else 0
    game.visits[at, 0], game.visits[at, 1] = key, game.stamp << 16 | count + 1
    return count + 1


@inner
def _verdict(rules: Record, node: Record, game: Record, row: int) -> int:
    """Python is asked about what is rare and intricate, whenever it might be the case."""
    kind, numbers, ending, ply = rules.kinds[row], rules.numbers[row], rules.endings[row], game.ply
    if kind == codes.REPETITION:
        if game.seen < numbers[0]:
            return OPEN
        return DOUBT if numbers[1] < 0 else ended(numbers[1], node.turn, ending)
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
        camp, men = rules.zones[row, node.turn], 0
        if rules.has_several or (node.kings[node.turn] >= 0 and has(camp, node.kings[node.turn])):
            for square in range(rules.size):
                men += has(camp, square) & has(node.men[node.turn], square)
        return DOUBT if men > numbers[0] else OPEN
    if kind == codes.IDLE:
        is_drawn = node.clock >= numbers[0] > 0
    else:
        is_drawn = node.limit > 0 and node.count >= node.limit + numbers[3]
    return ended(DRAW, 0, ending) if is_drawn else OPEN


@inner
def _judge(rules: Record, node: Record, game: Record, is_settled: bool) -> int:
    if node.outcome != OPEN:
        return int(node.outcome)
    if not node.total and is_in_check(rules, node, node.turn):
        return ended(LOSS, node.turn, codes.MATE)
    if not node.total and not rules.has_royal:
        return ended(LOSS, node.turn, codes.NO_MOVES)
    if rules.weak and not node.present & ~rules.weak:
        game.material = _key_of(rules, node, 1, 0) & ~1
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
def _decided(rules: Record, node: Record, outcome: int) -> int:
    for row in range(rules.first_other, rules.rows):
        is_open = rules.kinds[row] == codes.TIEBREAK and outcome >= 0 and outcome & 3 == DRAW
        if is_open and not rules.numbers[row, outcome >> 2]:
            lead = rules.worths[row, 0]
            for piece in range(2, 64, 2):
                lead += rules.worths[row, piece] * (node.counts[piece] - node.counts[piece + 1])
            outcome = outcome & ~3 | (lead < 0) if lead else outcome
    return outcome


@inner
def _nth_move(rules: Record, node: Record, number: int) -> int:
    """Only the moves of one man need sorting."""
    if number >= node.size:
        return nth_drop(rules, node, number - node.size)
    origin, first, last = node.moves[number] >> 16, number, number + 1
    while first and node.moves[first - 1] >> 16 == origin:
        first -= 1
    while last < node.size and node.moves[last] >> 16 == origin:
        last += 1
    for move in node.moves[first:last]:
        place = first
        for other in node.moves[first:last]:
            place += other < move
        if place == number:
            break
    flags = 0
    for other in node.moves[first : last if move & CASTLES else first]:
        if other >> 8 & 255 == rules.plans[right_of(node.turn, origin, move >> 8 & 255), 2]:
            flags = AMBIGUOUS
    return int(move | flags)


@called
def _take_census(rules: Record, node: Record, game: Record, move: int) -> None:
    """Make a move, and count as `play/census.py` does."""
    game.choices += node.total
    for square in range(rules.size):
        game.census[node.cells[square] & PIECE, _TURNS] += has(node.men[node.turn], square)
    for index in range(node.size):
        is_new = not index or node.moves[index] >> 8 != node.moves[index - 1] >> 8
        game.census[node.cells[node.moves[index] >> 16] & PIECE, _SQUARES] += is_new
    before, origin, target = child_of(node), move >> 16, move >> 8 & 255
    if advance(rules, node, move):
        game.census[before.cells[origin] & PIECE, _CAPTURES] += 1
    game.checks += is_in_check(rules, node, node.turn)
    # A man that left its square lives on if its like appeared. `moves` lists the squares that changed.
    size = 0
    for word in range(rules.words):
        changed = (before.men[0, word] ^ node.men[0, word]) | (
            before.men[1, word] ^ node.men[1, word]
        )
        changed |= (move & CASTLES != 0) * (before.men[0, word] | before.men[1, word])
        while changed:
            square = 64 * word + lowest(changed)
            changed &= changed - 1
            if (before.cells[square] ^ node.cells[square]) & PIECE:
                before.moves[size], size = square | game.origins[square] << 8, size + 1
                game.origins[square] = 0
    for is_mover in True, False:
        for gone in before.moves[:size]:
            piece = before.cells[gone & 255] & PIECE
            if piece and (gone & 255 == origin) == is_mover:
                heir = -1
                for index in range(size - 1, -1, -1):
                    came = before.moves[index]
                    cell = 0 if came >> 16 else node.cells[came & 255] & PIECE
                    is_changed = cell and is_mover and came & 255 == target and not move & CASTLES
                    heir = index if cell == piece or (is_changed and heir < 0) else heir
                if heir >= 0:
                    game.origins[before.moves[heir] & 255] = gone >> 8 & 255
                    before.moves[heir] |= 1 << 16


@inner
def _count_survivors(rules: Record, start: Record, game: Record) -> None:
    game.census[:, _STARTERS:] = 0
    for square in range(rules.size):
        game.census[start.cells[square] & PIECE, _STARTERS] += 1
        game.census[game.origins[square], _SURVIVORS] += 1


@entry
def play_on(
    all_rules: Array, nodes: Array, games: Array, seed: int, drawn: int, asked: int
) -> tuple[int, int]:
    """Play from the first node in the second, or go on after what Python was `asked`.

    It gives the outcome and the ply.
    """
    rules, node, game = all_rules[0], nodes[1], games[0]
    if asked == OPEN:
        copy_position(node, nodes[0])
        game.drawn, game.ply, game.stamp = drawn, 0, game.stamp + 1
        for key in game.past[: game.past_size]:
            _visit(game, key)
        if game.counts:
            game.choices = game.checks = 0
            game.census[:] = 0
            for square in range(rules.size):
                game.origins[square] = node.cells[square] & PIECE
    while True:
        if asked == OPEN:
            find_legal(rules, node)
            has_passing = 0
            for move in node.moves[: node.size if node.skipped >= 0 else 0]:
                has_passing |= move & PASSING
            game.seen = _visit(game, _key_of(rules, node, 0, has_passing))
        outcome, asked = _decided(rules, node, _judge(rules, node, game, asked == DOUBT)), OPEN
        if outcome == OPEN and game.claims:
            if node.clock >= rules.move_rule > 0:
                is_fifty = rules.move_rule == FIFTY_MOVES
                outcome = ended(DRAW, 0, codes.FIFTY if is_fifty else codes.MOVE_RULE)
            elif rules.repetition and game.seen >= 3:
                outcome = ended(DRAW, 0, codes.THREEFOLD)
        if outcome != OPEN or game.ply == game.last:
            if game.counts:
                _count_survivors(rules, nodes[0], game)
            return outcome, game.ply
        number, game.drawn = below(seed, game.drawn, node.total)
        move = _nth_move(rules, node, number)
        cell = (
            rules.slots[node.turn, move >> 16 & 31]
            if move >> 16 & DROP
            else node.cells[move >> 16 & 255]
        )
        game.log[game.ply], game.ply = move | (cell & PIECE) << 32, game.ply + 1
        if game.counts:
            _take_census(rules, node, game, move & ~AMBIGUOUS)
        else:
            advance(rules, node, move & ~AMBIGUOUS)
