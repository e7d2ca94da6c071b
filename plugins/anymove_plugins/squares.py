"""What many plugins ask about a square, on any board."""

from functools import cache, lru_cache

from anymove import Board, Color, Position, current_board, file_of, rank_of, square_name, walk

KING_STEPS = [(files, ranks) for files in (-1, 0, 1) for ranks in (-1, 0, 1) if files or ranks]


@cache
def shade(square: int) -> int:
    return (file_of(square) + rank_of(square)) & 1


def own_rank(square: int, color: Color) -> int:
    """The rank as a side counts them, with 0 for its first."""
    return current_board().ranks - 1 - rank_of(square) if color else rank_of(square)


def file_letter(square: int, color: Color) -> str:
    """As the castling field has it: a capital for White."""
    return square_name(square)[0] if color else square_name(square)[0].upper()


def around(square: int) -> frozenset[int]:
    return _around(current_board(), square)


@lru_cache(maxsize=1024)
def _around(board: Board, square: int) -> frozenset[int]:
    return frozenset(neighbour for step in KING_STEPS for neighbour in walk(square, step, 1))


def letter_at(position: Position, square: int, color: Color) -> str:
    """The letter of a side's man on a square, or "" if it has none there."""
    piece = position.piece_at(square)
    return piece.letter if piece and piece.color is color else ""
