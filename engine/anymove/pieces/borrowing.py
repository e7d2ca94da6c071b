"""A man that moves now by one generator and now by another.

Its tables hold all of them at once. A move that is safe from such a man is safe whichever it has
just now, so that only the others need a trial.
"""

from collections.abc import Mapping
from typing import Any

from anymove.board.piece import Piece
from anymove.board.shape.bitboard import BIT
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement
from anymove.pieces.roles import Roles
from anymove.pieces.tables import TableCache


def borrower(
    piece: Piece, square: int, movements: Mapping[str, Movement], roles: Roles, cache: TableCache
) -> Man:
    forms = {name: Man(piece, square, each, roles, cache) for name, each in movements.items()}
    tracks = tuple(dict.fromkeys(track for form in forms.values() for track in form.tracks))

    def ask(state: Any, square: int) -> int:
        occupied, targets = state.us | state.them, 0
        skipped = BIT[state.en_passant.square] if state.en_passant else 0
        for form in forms.values():
            targets |= form.ask(state, square) if form.ask else form.moves.reach(occupied)
            if form.is_pawn:
                targets |= form.attacks.reach(occupied) & skipped
        return targets & ~int(state.us)

    def watch(sketch: Any, man: Man) -> tuple[int, None]:
        return ask(sketch.make_state(), square), None

    is_function = any(form.ask for form in forms.values())
    ways = (None, ask, watch) if is_function else (lambda square, color: tracks, None, None)
    man = Man(piece, square, Movement("", None, *ways), roles, cache)
    man.forms = forms
    return man
