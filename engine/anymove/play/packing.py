"""A position as a few bytes, to be stored or sent to another process that has the same rules."""

import struct
from operator import attrgetter

from anymove.board.bitboard import squares_of
from anymove.board.piece import COLORS, Piece
from anymove.rules.position import Position, state_of
from anymove.rules.rules import Rules, laws_of
from anymove.rules.state import assemble

# Occupied squares, castling rooks, en passant captors, ply, clock, en passant square, Chess960,
# and the FEN symbol of each man.
_LAYOUT = struct.Struct("<QQQQQB?64s")
_NO_SQUARE = 64
_PIECES = {
    ord(str(piece)): piece
    for color in COLORS
    for piece in (Piece(color, letter) for letter in "abcdefghijklmnopqrstuvwxyz")
}
_SYMBOLS = {piece: symbol for symbol, piece in _PIECES.items()}

PACKED_SIZE = _LAYOUT.size


def pack(position: Position) -> bytes:
    """Everything that the FEN says. The moves that led here are left behind."""
    state = state_of(position)
    men = sorted(state.ours + state.theirs, key=attrgetter("square"))
    return _LAYOUT.pack(
        state.us | state.them,
        state.castling,
        state.captors,
        state.ply,
        state.halfmove_clock,
        _NO_SQUARE if state.en_passant is None else state.en_passant,
        state.chess960,
        bytes([_SYMBOLS[man.piece] for man in men]),
    )


def unpack(rules: Rules, packed: bytes) -> Position:
    occupied, castling, captors, ply, clock, en_passant, chess960, symbols = _LAYOUT.unpack(packed)
    laws = laws_of(rules)
    placed = zip(squares_of(occupied), symbols, strict=False)
    state = assemble(laws, [laws.men[_PIECES[symbol]][at] for at, symbol in placed], ply & 1)
    state.castling, state.captors, state.chess960 = castling, captors, chess960
    state.ply, state.halfmove_clock = ply, clock
    state.en_passant = None if en_passant == _NO_SQUARE else en_passant
    return Position(rules, state)
