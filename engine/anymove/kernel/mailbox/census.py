"""Counting what happens in a game, as `play/census.py` does."""

from anymove.kernel.jit import Record, called, inner, lowest
from anymove.kernel.mailbox.codes import CASTLES, PIECE
from anymove.kernel.mailbox.records import child_of, occupied
from anymove.kernel.mailbox.rules.attacks import is_in_check
from anymove.kernel.mailbox.rules.make_move import advance
from anymove.kernel.mailbox.squares import nowhere

_SQUARES, _TURNS, _CAPTURES, _STARTERS, _SURVIVORS = range(5)


@called
def take_census(rules: Record, node: Record, game: Record, move: int) -> None:
    """It makes the move too."""
    game.choices += node.total
    pieces = node.present & rules.sides[node.turn]
    while pieces:
        game.census[lowest(pieces), _TURNS] += node.counts[lowest(pieces)]
        pieces &= pieces - 1
    origin, counted = -1, nowhere()
    for entry in range(node.first_drop):
        if origin != node.stems[entry] >> 16 & 255:
            origin, counted = node.stems[entry] >> 16 & 255, nowhere()
        game.census[node.cells[origin] & PIECE, _SQUARES] += len(node.targets[entry] & ~counted)
        counted |= node.targets[entry]
    before = child_of(node)
    if advance(rules, node, move):
        game.census[before.cells[move >> 16] & PIECE, _CAPTURES] += 1
    game.checks += is_in_check(rules, node, node.turn)
    _follow(before, node, game, move)


@inner
def _follow(before: Record, node: Record, game: Record, move: int) -> None:
    """A man that left its square lives on if its like appeared. The changes go in `stems`."""
    origin, target, changes, size = move >> 16, move >> 8 & 255, before.stems, 0
    changed = (before.men[0] ^ node.men[0]) | (before.men[1] ^ node.men[1])
    for square in changed | occupied(before) if move & CASTLES else changed:
        if (before.cells[square] ^ node.cells[square]) & PIECE:
            changes[size], size = square | game.origins[square] << 8, size + 1
            game.origins[square] = 0
    for is_mover in True, False:
        for gone in changes[:size]:
            piece = before.cells[gone & 255] & PIECE
            if piece and (gone & 255 == origin) == is_mover:
                heir = -1
                for index in range(size - 1, -1, -1):
                    came = changes[index]
                    cell = 0 if came >> 16 else node.cells[came & 255] & PIECE
                    is_changed = cell and is_mover and came & 255 == target and not move & CASTLES
                    heir = index if cell == piece or (is_changed and heir < 0) else heir
                if heir >= 0:
                    game.origins[changes[heir] & 255] = gone >> 8 & 255
                    changes[heir] |= 1 << 16


@inner
def count_survivors(rules: Record, start: Record, game: Record) -> None:
    game.census[:, _STARTERS:] = 0
    for square in rules.board:
        game.census[start.cells[square] & PIECE, _STARTERS] += 1
        game.census[game.origins[square], _SURVIVORS] += 1
