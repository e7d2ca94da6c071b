"""Counting what happens in a game, as `play/census.py` does."""

from anymove.kernel.jit import Record, called, inner, lowest
from anymove.kernel.mailbox.codes import CASTLES, PIECE
from anymove.kernel.mailbox.records import (
    child_of,
)
from anymove.kernel.mailbox.rules.attacks import is_in_check
from anymove.kernel.mailbox.rules.make_move import advance

_SQUARES, _TURNS, _CAPTURES, _STARTERS, _SURVIVORS = range(5)


@called
def take_census(rules: Record, node: Record, game: Record, move: int) -> None:
    """It makes the move too."""
    game.choices += node.total
    pieces = node.present & rules.sides[node.turn]
    while pieces:
        game.census[lowest(pieces), _TURNS] += node.counts[lowest(pieces)]
        pieces &= pieces - 1
    for index in range(node.size):
        is_new = not index or node.moves[index] >> 8 != node.moves[index - 1] >> 8
        game.census[node.cells[node.moves[index] >> 16] & PIECE, _SQUARES] += is_new
    before, origin = child_of(node), move >> 16
    if advance(rules, node, move):
        game.census[before.cells[origin] & PIECE, _CAPTURES] += 1
    game.checks += is_in_check(rules, node, node.turn)
    _follow(rules, before, node, game, move)


@inner
def _follow(rules: Record, before: Record, node: Record, game: Record, move: int) -> None:
    """A man that left its square lives on if its like appeared. The changes go in `moves`."""
    origin, target = move >> 16, move >> 8 & 255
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
def count_survivors(rules: Record, start: Record, game: Record) -> None:
    game.census[:, _STARTERS:] = 0
    for square in range(rules.size):
        game.census[start.cells[square] & PIECE, _STARTERS] += 1
        game.census[game.origins[square], _SURVIVORS] += 1
