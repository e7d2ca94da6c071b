"""A board drawn in text."""

from collections.abc import Mapping

from anymove.board.piece import Piece

_GLYPHS = str.maketrans("KQRBNPkqrbnp.", "♔♕♖♗♘♙♚♛♜♝♞♟·")


def diagram(men: Mapping[int, Piece], *, glyphs: bool = False) -> str:
    """The board from White's side, in FEN letters or Unicode glyphs. Fairy men keep letters."""
    return draw_board(men, _GLYPHS if glyphs else {})


def draw_board(marks: Mapping[int, object], glyphs: Mapping[int, int] | None = None) -> str:
    lines = []
    for rank in range(7, -1, -1):
        row = " ".join(str(marks.get(8 * rank + file, ".")) for file in range(8))
        lines.append(f"{rank + 1} {row.translate(glyphs or {})}")
    return "\n".join([*lines, "  a b c d e f g h"])


def carries_glyphs(encoding: str | None) -> bool:
    try:
        "♔♟·".encode(encoding or "ascii")
    except (UnicodeEncodeError, LookupError):
        return False
    return True
