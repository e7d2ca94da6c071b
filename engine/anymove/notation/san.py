"""Standard algebraic notation as people write it. Which move it means is for the rules to say."""

import re
from typing import NamedTuple

from anymove.board.bitboard import FILES, RANKS
from anymove.board.move import Move
from anymove.board.piece import PAWN
from anymove.board.square import FILE_NAMES, RANK_NAMES, SQUARE_NAMES, SQUARES_BY_NAME

KINGSIDE, QUEENSIDE = "O-O", "O-O-O"

_LONGEST = 24
_PLAIN = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟\u2013\u2011\u00d7", "KQRBNPKQRBNP--x")
_ANNOTATION = r"[+#]{0,2}\s?(?:e\.?p\.?)?[+#]{0,2}[!?]{0,2}"
_CASTLING = re.compile(r"[O0o]-?[O0o](-?[O0o])?" + _ANNOTATION)
_MOVE = re.compile(
    r"([A-Zi-wyz])?([a-h])?([1-8])?[-x:]?([a-h][1-8])(?:[=/(]?([A-Za-z])\)?)??" + _ANNOTATION
)
_DROP = re.compile(r"([A-Za-z])?@([a-h][1-8])" + _ANNOTATION)


class San(NamedTuple):
    """What a written move says. `letter` is None when a full origin square stands for it."""

    letter: str | None
    file: int | None
    rank: int | None
    destination: int
    promotion: str | None


def parse_castling_side(text: str) -> str | None:
    """`KINGSIDE` or `QUEENSIDE` if the text is castling, else None."""
    if not (match := _CASTLING.fullmatch(text[:_LONGEST].translate(_PLAIN))):
        return None
    return QUEENSIDE if match[1] else KINGSIDE


def parse_drop(text: str) -> Move | None:
    """A drop such as N@e4, or @e4 for a pawn; None if it is other text."""
    if not (match := _DROP.fullmatch(text[:_LONGEST].translate(_PLAIN))):
        return None
    square = SQUARES_BY_NAME[match[2]]
    return Move(square, square, drop=(match[1] or PAWN).lower())


def parse_san(text: str) -> San | None:
    """Read short or long algebraic notation; None if it is other text."""
    if not (match := _MOVE.fullmatch(text[:_LONGEST].translate(_PLAIN))):
        return None
    letter, file, rank, destination, promotion = match.groups()
    if not letter and not (file and rank):
        # A pawn that changes file says where from, so "e4" is never a capture.
        letter, file = PAWN, file or destination[0]
    return San(
        letter.lower() if letter else None,
        FILE_NAMES.index(file) if file else None,
        RANK_NAMES.index(rank) if rank else None,
        SQUARES_BY_NAME[destination],
        promotion.lower() if promotion else None,
    )


def write_drop(letter: str, square: int) -> str:
    return f"{'' if letter == PAWN else letter.upper()}@{SQUARE_NAMES[square]}"


def write_castling(king: int, rook: int) -> str:
    return KINGSIDE if rook > king else QUEENSIDE


def write_san(
    letter: str, origin: int, destination: int, promotion: str | None, captures: bool, rivals: int
) -> str:
    """A move without its mark of check. `rivals` are the like men that may also go there."""
    name = SQUARE_NAMES[origin]
    shares_file = rivals & FILES[origin & 7]
    if letter == PAWN:
        # Only a swapped pawn can change file quietly, or have a rival on its own file.
        named = captures or destination & 7 != origin & 7
        prefix = name if shares_file else name[0] if named else ""
    else:
        file = name[0] if rivals and (rivals & RANKS[origin >> 3] or not shares_file) else ""
        prefix = letter.upper() + file + (name[1] if shares_file else "")
    suffix = f"={promotion.upper()}" if promotion else ""
    return f"{prefix}{'x' if captures else ''}{SQUARE_NAMES[destination]}{suffix}"
