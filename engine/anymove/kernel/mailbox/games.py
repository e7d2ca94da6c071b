"""Random games, the same move for move as `rules/game.py` plays."""

from anymove.kernel.jit import Array, Record, called, entry, inner
from anymove.kernel.mailbox import codes
from anymove.kernel.mailbox.census import count_survivors, take_census
from anymove.kernel.mailbox.codes import CASTLES, DOUBT, DRAW, DROP, OPEN, PASSING, PIECE
from anymove.kernel.mailbox.records import (
    VISITS,
    copy_position,
    ended,
)
from anymove.kernel.mailbox.rules.goals import find_legal
from anymove.kernel.mailbox.rules.make_move import advance, put, right_of
from anymove.kernel.mailbox.rules.restrictions import nth_drop
from anymove.kernel.mailbox.rules.verdicts import decided, judge, key_of
from anymove.kernel.rng import below
from anymove.pieces.roles import FIFTY_MOVES

# The log has each move, from bit 32 on its man, and this if the king could also walk to its square.
AMBIGUOUS = 1 << 30


@entry
def prepare(all_rules: Array, nodes: Array) -> int:
    """Work out the rest of the first node from its cells. It gives the position's key."""
    rules, node = all_rules[0], nodes[0]
    node.men[:], node.counts[:], node.kings[:], node.present, node.key = 0, 0, -1, 0, 0
    for square in range(rules.size):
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
                count_survivors(rules, nodes[0], game)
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
            take_census(rules, node, game, move & ~AMBIGUOUS)
        else:
            advance(rules, node, move & ~AMBIGUOUS)
