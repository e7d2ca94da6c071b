"""Castling, for orthodox chess and Chess960 alike. Inside, it is always king takes own rook."""

from functools import cache
from typing import NamedTuple

from anymove.board.bitboard import BIT, RANKS, bitboard_of, squares_of
from anymove.board.piece import COLORS, ROOK, Piece, home_rank
from anymove.board.square import FILE_NAMES
from anymove.rules.man import Man
from anymove.rules.state import State, man_at, suppose

_ORTHODOX_KING_FILE = 4
_ORTHODOX_ROOK_FILES = (0, 7)


class Castling(NamedTuple):
    """`clear` must be empty. The king passes over `crossed` between its two squares."""

    rook: int
    king_to: int
    rook_to: int
    clear: int
    crossed: int


@cache
def castling_with(king: int, rook: int) -> Castling:
    corner = king & ~7
    king_to, rook_to = (corner + 6, corner + 5) if rook > king else (corner + 2, corner + 3)
    clear = (_span(king, king_to) | _span(rook, rook_to)) & ~BIT[king] & ~BIT[rook]
    crossed = _span(king, king_to) & ~BIT[king] & ~BIT[king_to]
    return Castling(rook, king_to, rook_to, clear, crossed)


@cache
def castlings(king: int, rooks: int) -> tuple[Castling, ...]:
    return tuple(castling_with(king, rook) for rook in squares_of(rooks))


def _span(one: int, other: int) -> int:
    return bitboard_of(range(min(one, other), max(one, other) + 1))


def castle(state: State, king: Man, rook: Man) -> State:
    """The state after the mover castles."""
    castling = castling_with(king.square, rook.square)
    landed = king.peers[castling.king_to], rook.peers[castling.rook_to]
    after = suppose(state, state.turn ^ 1, king.bit | rook.bit, landed)
    after.castling &= state.them
    after.halfmove_clock += 1
    return after


def is_orthodox(king: int, rook: int) -> bool:
    return king & 7 == _ORTHODOX_KING_FILE and rook & 7 in _ORTHODOX_ROOK_FILES


def orthodox_destination(king: int, rook: int, king_targets: int) -> int:
    """Orthodox castling is spelt e1g1, unless a swapped king could simply move there."""
    king_to = castling_with(king, rook).king_to
    return king_to if is_orthodox(king, rook) and not king_targets & BIT[king_to] else rook


def read_rights(state: State, field: str, chess960: bool) -> tuple[int, str]:
    """The rooks that a FEN's castling field names, and the letters that name none."""
    rights, dropped = 0, ""
    sides_taken = set()
    for letter in field:
        color = COLORS[letter.islower()]
        king = _king_at_home(state, color)
        rook = None if king is None else _named_rook(state, color, king, letter.lower(), chess960)
        if king is None or rook is None or (color, rook > king) in sides_taken:
            dropped += letter
        else:
            sides_taken.add((color, rook > king))
            rights |= BIT[rook]
    return rights, dropped


def write_rights(state: State, shredder: bool) -> str:
    """X-FEN gives a file letter only where K or Q would mean another rook; Shredder FEN always."""
    field = ""
    for color in COLORS if state.castling else ():
        king = _king_at_home(state, color)
        if king is None:
            continue
        for rook in sorted(squares_of(state.castling & RANKS[home_rank(color)]), reverse=True):
            letter = "k" if rook > king else "q"
            if shredder or rook != _named_rook(state, color, king, letter, chess960=True):
                letter = FILE_NAMES[rook & 7]
            field += letter if color else letter.upper()
    return field


def _king_at_home(state: State, color: int) -> int | None:
    king = state.king if color == state.turn else state.their_king
    return king.square if king and king.square >> 3 == home_rank(color) else None


def _named_rook(state: State, color: int, king: int, letter: str, chess960: bool) -> int | None:
    corner = king & ~7
    if letter == "k":
        outermost_first = range(corner + 7, king, -1)
    elif letter == "q":
        outermost_first = range(corner, king)
    else:
        named = corner + FILE_NAMES.index(letter)
        outermost_first = range(named, named + 1)
    for square in outermost_first:
        man = man_at(state, square)
        if man and man.piece == Piece(COLORS[color], ROOK):
            return square if chess960 or is_orthodox(king, square) else None
    return None
