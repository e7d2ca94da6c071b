"""A state as a few bytes, to be stored or sent to another process that has the same rules."""

import struct
from operator import attrgetter

from anymove.board.bitboard import squares_of
from anymove.board.limits import MAX_TALLIES
from anymove.board.piece import COLORS, Piece
from anymove.pieces.army import Army
from anymove.rules.state.state import EnPassant, State

_TALLY_BYTES = 8 + MAX_TALLIES
# Occupied squares, the men's symbols, tallies, castling rooks, ply, clock, Chess960, en passant.
_LAYOUT = struct.Struct(f"<Q64s{_TALLY_BYTES}sQQQ?BQQ")
_NO_EN_PASSANT = EnPassant(0, 0, 0)
_PIECES = {
    ord(str(piece)): piece
    for color in COLORS
    for piece in (Piece(color, letter) for letter in "abcdefghijklmnopqrstuvwxyz")
}
_SYMBOLS = {piece: symbol for symbol, piece in _PIECES.items()}

PACKED_SIZE = _LAYOUT.size


def pack_state(state: State) -> bytes:
    """Everything that the FEN says. The moves that led here are left behind."""
    men = sorted(state.ours + state.theirs, key=attrgetter("square"))
    return _LAYOUT.pack(
        state.us | state.them,
        bytes([_SYMBOLS[man.piece] for man in men]),
        (state.placement >> state.army.tallies.first).to_bytes(_TALLY_BYTES),
        state.castling,
        state.ply,
        state.halfmove_clock,
        state.chess960,
        *(state.en_passant or _NO_EN_PASSANT),
    )


def unpack_state(army: Army, packed: bytes, **past: tuple[int, ...]) -> State:
    occupied, symbols, tallies, castling, ply, clock, chess960, *right = _LAYOUT.unpack(packed)
    placed = zip(squares_of(occupied), symbols, strict=False)
    return State(
        army,
        [army.men[_PIECES[symbol]][square] for square, symbol in placed],
        ply,
        castling=castling,
        chess960=chess960,
        halfmove_clock=clock,
        tallies=int.from_bytes(tallies) << army.tallies.first,
        en_passant=EnPassant(*right) if any(right) else None,
        **past,
    )
