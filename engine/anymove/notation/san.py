"""Standard algebraic notation as people write it. Which move it means is for the rules to say."""

import re
from functools import cache
from typing import NamedTuple

from anymove.board.limits import MAX_LEGS
from anymove.board.move import Move
from anymove.board.piece import PAWN, promoted_letter
from anymove.board.shape.bitboard import FILES, RANKS
from anymove.board.shape.board import USUAL, Board
from anymove.board.shape.square import FILE_NAMES, FILE_OF, RANK_OF, SQUARE_NAMES, SQUARES_BY_NAME

KINGSIDE, QUEENSIDE = "O-O", "O-O-O"

_LONGEST = 24
_PLAIN = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟\u2013\u2011\u00d7", "KQRBNPKQRBNP--x")
_ANNOTATION = r"[+#]{0,2}\s?(?:e\.?p\.?)?[+#]{0,2}[!?]{0,2}"
_CASTLING = re.compile(
    r"[O0o]-?[O0o](-?[O0o])?(?:[+#]?/([A-Za-z])(?:([a-p])[0-9]{0,2})?)?" + _ANNOTATION
)
_LEG = re.compile(
    r"([a-p][0-9]{1,2})??[-x:]?([a-p][0-9]{1,2})(?:=([-+])[A-Za-z]?|=?([A-Za-z]))?" + _ANNOTATION
)


class San(NamedTuple):
    """What a written move says. `letter` is None when a full origin square stands for it."""

    letter: str | None
    file: int | None
    rank: int | None
    destination: int
    promotion: str | None


class CastlingSan(NamedTuple):
    """`KINGSIDE` or `QUEENSIDE`, and any man that comes in from the pocket, with its file."""

    side: str
    gated: str | None
    file: int | None


@cache
def _patterns(files: int, ranks: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A move and a drop. A piece's letter may be in lower case only if it names no file."""
    file = f"[{FILE_NAMES[:files]}]"
    rank = f"(?:{'|'.join(map(str, range(ranks, 0, -1)))})"
    letter = rf"\+?[A-Z]|[{'abcdefghijklmnopqrstuvwyz'[files:]}]"  # An x is a capture.
    move = rf"({letter})?({file})?({rank})?[-x:]?({file}{rank})"
    promotion = r"(?:[=/(]?([A-Za-z])\)?|=([-+])[A-Za-z]?)??"
    drop = rf"(\+?[A-Za-z])?[@*]({file}{rank})"
    return re.compile(move + promotion + _ANNOTATION), re.compile(drop + _ANNOTATION)


def parse_castling_side(text: str) -> CastlingSan | None:
    if not (match := _CASTLING.fullmatch(text[:_LONGEST].translate(_PLAIN))):
        return None
    side, file = QUEENSIDE if match[1] else KINGSIDE, match[3]
    return CastlingSan(
        side, match[2] and match[2].lower(), FILE_NAMES.index(file) if file else None
    )


def parse_drop(text: str, board: Board = USUAL) -> Move | None:
    """A drop such as N@e4, or @e4 for a pawn; None if it is other text."""
    pattern = _patterns(board.files, board.ranks)[1]
    if not (match := pattern.fullmatch(text[:_LONGEST].translate(_PLAIN))):
        return None
    square = SQUARES_BY_NAME[match[2]]
    return Move(square, square, drop=(match[1] or PAWN).lower())


def parse_san(text: str, board: Board = USUAL) -> San | None:
    """Read short or long algebraic notation; None if it is other text."""
    pattern = _patterns(board.files, board.ranks)[0]
    if not (match := pattern.fullmatch(text[:_LONGEST].translate(_PLAIN))):
        return None
    letter, file, rank, destination, promotion, turning = match.groups()
    if not letter and not (file and rank):
        # A pawn that changes file says where from, so "e4" is never a capture.
        letter, file = PAWN, file or destination[0]
    return San(
        letter.lower() if letter else None,
        FILE_NAMES.index(file) if file else None,
        int(rank) - 1 if rank else None,
        SQUARES_BY_NAME[destination],
        promotion.lower() if promotion else turning,
    )


def parse_legs(text: str) -> list[tuple[int | None, int, str | None]] | None:
    """The origin if it is given, the destination and the letter of each leg after a first."""
    matches = [
        _LEG.fullmatch(leg[:_LONGEST].translate(_PLAIN)) for leg in text.split(",", MAX_LEGS)
    ]
    legs = [match.groups() for match in matches if match and match[2] in SQUARES_BY_NAME]
    if len(legs) < len(matches):
        return None
    return [
        (SQUARES_BY_NAME.get(origin), SQUARES_BY_NAME[to], turning or (letter and letter.lower()))
        for origin, to, turning, letter in legs
    ]


def write_leg(letter: str, destination: int, promotion: str | None, captures: bool) -> str:
    """A leg after the first."""
    return f",{'x' if captures else ''}{SQUARE_NAMES[destination]}{_promotion(letter, promotion)}"


def _promotion(letter: str, promotion: str | None) -> str:
    if not promotion:
        return ""
    return ("=-" if promotion == "-" else "=") + promoted_letter(letter, promotion).upper()


def write_drop(letter: str, square: int) -> str:
    return f"{'' if letter == PAWN else letter.upper()}@{SQUARE_NAMES[square]}"


def write_castling(king: int, rook: int) -> str:
    return KINGSIDE if rook > king else QUEENSIDE


def write_san(
    letter: str, origin: int, destination: int, promotion: str | None, captures: bool, rivals: int
) -> str:
    """A move without its mark of check. `rivals` are the like men that may also go there."""
    name = SQUARE_NAMES[origin]
    shares_file = rivals & FILES[FILE_OF[origin]]
    if letter != PAWN:
        file = name[0] if rivals and (rivals & RANKS[RANK_OF[origin]] or not shares_file) else ""
        prefix = letter.upper() + file + (name[1:] if shares_file else "")
    elif shares_file:  # Only a swapped pawn has a rival on its own file, or changes file quietly.
        prefix = name
    else:
        prefix = name[0] if captures or FILE_OF[destination] != FILE_OF[origin] else ""
    suffix = _promotion(letter, promotion)
    return f"{prefix}{'x' if captures else ''}{SQUARE_NAMES[destination]}{suffix}"
