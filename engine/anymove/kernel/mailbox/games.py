"""Random games, the same move for move as `rules/game.py` plays."""

from anymove.kernel.jit import Record, called, entry, inner
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.census import count_survivors, take_census
from anymove.kernel.mailbox.codes import CASTLES, DOUBT, DRAW, OPEN, PASSING, PIECE
from anymove.kernel.mailbox.records import (
    VISITS,
    copy_position,
    ended,
    following,
    game_at,
    mover_of,
    node_at,
    rules_at,
)
from anymove.kernel.mailbox.rules.goals import find_legal
from anymove.kernel.mailbox.rules.make_move import advance, put, right_of
from anymove.kernel.mailbox.rules.verdicts import decided, judge, key_of
from anymove.kernel.mailbox.squares import nowhere
from anymove.kernel.rng import below
from anymove.pieces.roles import FIFTY_MOVES

# The log has each move, from bit 32 on its man, and this if the king could also walk to its square.
AMBIGUOUS = 1 << 30


@entry
def prepare(rules_address: int, nodes: int) -> int:
    """Work out the rest of the first node from its cells. It gives the position's key."""
    rules, node = rules_at(rules_address), node_at(nodes)
    node.men[0] = node.men[1] = nowhere()
    node.counts[:], node.kings[:], node.present, node.key = 0, -1, 0, 0
    for square in rules.board:
        if node.cells[square]:
            put(rules, node, square, node.cells[square])
    return key_of(rules, node, 0, node.skipped >= 0)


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
def _nth_move(rules: Record, node: Record, number: int) -> int:
    """First past whole entries. Those of one man are then merged, in the order of squares."""
    first = 0
    while number >= len(node.targets[first]):
        number -= len(node.targets[first])
        first += 1
    origin, last, squares = node.stems[first] >> 16, first + 1, node.targets[first]
    while first and node.stems[first - 1] >> 16 == origin:
        first -= 1
        number += len(node.targets[first])
        squares |= node.targets[first]
    while last < node.size and node.stems[last] >> 16 == origin:
        squares |= node.targets[last]
        last += 1
    for square in squares:
        if last == first + 1 and number:  # The usual case, and quicker.
            number -= 1
            continue
        for each in range(first, last):
            number -= square in node.targets[each]
            if number < 0:
                move: int = node.stems[each] | square << 8
                landing = rules.plans[right_of(node.turn, origin, square), 2]
                return move | AMBIGUOUS if move & CASTLES and landing in squares else move
    return 0


@entry
def play_on(
    rules_address: int, nodes: int, game_address: int, seed: int, drawn: int, asked: int
) -> tuple[int, int]:
    """Play from the first node in the second, or go on after what Python was `asked`.

    It gives the outcome and the ply.
    """
    rules, start, game = rules_at(rules_address), node_at(nodes), game_at(game_address)
    node = following(start)
    if asked == OPEN:
        copy_position(node, start)
        game.drawn, game.ply, game.stamp = drawn, 0, game.stamp + 1
        for key in game.past[: game.past_size]:
            _visit(game, key)
        if game.counts:
            game.choices = game.checks = 0
            game.census[:] = 0
            for square in rules.board:
                game.origins[square] = node.cells[square] & PIECE
    while True:
        if asked == OPEN:
            find_legal(rules, node)
            has_passing = 0
            for each in range(node.size if node.skipped >= 0 and node.total else 0):
                has_passing |= node.stems[each] & PASSING if node.targets[each] else 0
            game.seen = _visit(game, key_of(rules, node, 0, has_passing))
        outcome, asked = decided(rules, node, judge(rules, node, game, asked == DOUBT)), OPEN
        if outcome == OPEN and game.claims:
            if node.clock >= rules.move_rule > 0:
                is_fifty = rules.move_rule == FIFTY_MOVES
                outcome = ended(DRAW, 0, codes.FIFTY if is_fifty else codes.MOVE_RULE)
            elif rules.repetition and game.seen >= 3:
                outcome = ended(DRAW, 0, codes.THREEFOLD)
        if outcome != OPEN or game.ply == game.last:
            if game.counts:
                count_survivors(rules, start, game)
            return outcome, game.ply
        number, game.drawn = below(seed, game.drawn, node.total)
        move = _nth_move(rules, node, number)
        game.log[game.ply] = move | (mover_of(rules, node, move) & PIECE) << 32
        game.ply += 1
        if game.counts:
            take_census(rules, node, game, move & ~AMBIGUOUS)
        else:
            advance(rules, node, move & ~AMBIGUOUS)
