"""`rules.moves.make_move`, compiled."""

from anymove.kernel.bitboard.arrays import Tables
from anymove.kernel.bitboard.layout import NONE
from anymove.kernel.bitboard.legality import attacked, castling_of, man_on, reach
from anymove.kernel.jit import Record, inner, lowest, unsigned


@inner
def advance(
    tables: Tables, board: Record, after: Record, origin: int, destination: int, piece: int
) -> None:
    """Make a move on `after`, a copy of `board`. `piece` is what lands, promoted or not."""
    us, them, king, rights = board.us, board.them, board.king, board.castling
    bit = 1 << destination
    forward = -8 if board.turn else 8
    mover = board.men[unsigned(origin)]
    is_pawn = man_on(tables, board, origin).promotes != 0
    takes_en_passant = destination == board.en_passant and board.captors >> origin & 1
    captured = 1 << (destination - forward) if takes_en_passant else them & bit
    moves_king = origin == king
    us ^= 1 << origin
    if us & bit:
        castling = castling_of(tables, origin, destination)
        after.men[castling.rook_to] = board.men[destination]
        us = us ^ bit | 1 << castling.rook_to
        destination = castling.king_to
    them ^= captured
    after.men[unsigned(destination)] = piece
    after.castling = rights & (them if moves_king else us | them)
    after.halfmove_clock = 0 if is_pawn or captured else board.halfmove_clock + 1
    lasting = (is_pawn and not tables.pawns_may_return) or piece != mover
    irreversible = lasting or captured != 0 or rights != after.castling
    after.reversible = 0 if irreversible else board.reversible + 1
    after.us, after.them = them, us | 1 << destination
    after.king, after.their_king = board.their_king, destination if moves_king else king
    after.en_passant, after.captors = NONE, 0
    after.turn = board.turn ^ 1
    if is_pawn and destination - origin == 2 * forward and piece == mover and not takes_en_passant:
        _open_en_passant(tables, after, (origin + destination) >> 1, bit)


@inner
def _open_en_passant(tables: Tables, board: Record, skipped: int, victim: int) -> None:
    occupied = board.us | board.them
    bit = 1 << skipped
    if board.king == NONE or occupied & bit:
        return
    men = board.us & tables.captors[unsigned(64 * board.turn + skipped)]
    while men:
        origin = lowest(men)
        men &= men - 1
        man = man_on(tables, board, origin)
        if man.promotes and reach(tables, man.attacks, occupied) & bit:
            after = occupied ^ victim ^ 1 << origin | bit
            if not attacked(tables, board, board.them ^ victim, after, 1 << board.king):
                board.captors |= 1 << origin
                board.en_passant = skipped
