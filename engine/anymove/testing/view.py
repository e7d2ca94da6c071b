"""Everything that anymove and python-chess must agree on in one position."""

from typing import NamedTuple

from anymove.board.piece import COLORS, Piece
from anymove.board.square import FILE_NAMES
from anymove.rules.position import Position

# A position in numbers, since in chess a FEN for every move would take most of the time: a
# bitboard for each of `PIECES`, the castling rooks, the en passant square, the clock and the ply.
Snapshot = tuple[list[int], int, int | None, int, int]
PIECES = [Piece(color, letter) for letter in "pnbrqk" for color in COLORS]

_PLACES = {piece: place for place, piece in enumerate(PIECES)}
_ROOKS = {
    str(Piece(color, name)): 1 << 56 * color + file
    for color in COLORS
    for file, name in enumerate(FILE_NAMES)
}


class View(NamedTuple):
    """`moves` are UCI text. `san` and `after` have an entry for each move from some `origins`."""

    moves: set[str]
    san: dict[str, str]
    after: dict[str, Snapshot | str]
    fen: str
    check: bool
    outcome: str | None
    claim: str | None


def view_of(position: Position, origins: int, is_variant: bool) -> View:
    moves = {str(move): move for move in position.legal_moves()}
    san: dict[str, str] = {}
    after: dict[str, Snapshot | str] = {}
    for text, move in moves.items():
        if origins >> move.origin & 1:
            san[text], played = position.san(move), position.play(move)
            after[text] = played.fen() if is_variant else _snapshot(played)
    outcome = position.outcome()
    # python-chess has no names for the endings of a variant.
    ending = (outcome.result if is_variant else " ".join(outcome)) if outcome else None
    facts = position.fen(), bool(position.checkers()), ending, position.claim()
    return View(set(moves), san, after, *facts)


def _snapshot(position: Position) -> Snapshot:
    setup, bitboards = position.setup(shredder=True), [0] * len(PIECES)
    for square, piece in setup.men.items():
        bitboards[_PLACES[piece]] |= 1 << square
    rooks = sum(map(_ROOKS.__getitem__, setup.castling))
    return bitboards, rooks, setup.en_passant, setup.halfmove_clock, position.ply
