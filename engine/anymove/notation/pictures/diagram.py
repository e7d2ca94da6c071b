"""A board drawn in text."""

from collections.abc import Iterable, Mapping

from anymove.board.shape.board import Board
from anymove.board.shape.square import NUMBERS
from anymove.notation.dialects import UCI, Dialect

_GLYPHS = str.maketrans("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟")


def diagram(
    men: Mapping[int, object],
    board: Board,
    walls: Iterable[int] = (),
    *,
    glyphs: bool = False,
    dialect: Dialect = UCI,
) -> str:
    """The board from White's side, in FEN letters or Unicode glyphs. Fairy men keep letters."""
    marks = {square: str(man) for square, man in men.items()} | dict.fromkeys(board.missing, " ")
    marks |= dict.fromkeys(walls, "*")
    if glyphs:
        marks = {square: mark.translate(_GLYPHS) for square, mark in marks.items()}
    empty = "·" if glyphs else "."
    files, ranks = dialect.labels(board)
    width, margin = max(map(len, [*marks.values(), *files])), max(map(len, ranks))

    def line(label: object, cells: Iterable[str]) -> str:
        return f"{label:>{margin}} {' '.join(cell.rjust(width) for cell in cells)}".rstrip()

    lines = [
        line(ranks[rank], [marks.get(NUMBERS[file, rank], empty) for file in range(board.files)])
        for rank in reversed(range(board.ranks))
    ]
    return "\n".join([*lines, line("", files)])
