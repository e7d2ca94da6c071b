"""A board drawn in text."""

from collections.abc import Iterable, Mapping

from anymove.board.shape.board import Board
from anymove.board.shape.square import FILE_NAMES, NUMBERS

_GLYPHS = str.maketrans("KQRBNPkqrbnp.", "♔♕♖♗♘♙♚♛♜♝♞♟·")


def diagram(
    men: Mapping[int, object], board: Board, walls: Iterable[int] = (), *, glyphs: bool = False
) -> str:
    """The board from White's side, in FEN letters or Unicode glyphs. Fairy men keep letters."""
    marks = {square: str(man) for square, man in men.items()} | dict.fromkeys(board.missing, " ")
    marks |= dict.fromkeys(walls, "*")
    width, margin = max(map(len, marks.values()), default=1), len(str(board.ranks))

    def line(label: object, cells: Iterable[str]) -> str:
        return f"{label:>{margin}} {' '.join(cell.rjust(width) for cell in cells)}".rstrip()

    lines = [
        line(rank + 1, [marks.get(NUMBERS[file, rank], ".") for file in range(board.files)])
        for rank in reversed(range(board.ranks))
    ]
    rows = "\n".join(lines).translate(_GLYPHS if glyphs else {})
    return f"{rows}\n{line('', FILE_NAMES[: board.files])}"


def carries_glyphs(encoding: str | None) -> bool:
    try:
        "♔♟·".encode(encoding or "ascii")
    except (UnicodeEncodeError, LookupError):
        return False
    return True
