"""A board drawn as SVG, which is how a position shows itself in a notebook."""

from collections.abc import Collection, Mapping

from anymove.board.piece import Piece
from anymove.board.shape.bitboard import BIT, DARK_SQUARES
from anymove.board.shape.board import Board
from anymove.board.shape.square import FILE_NAMES, FILE_OF, RANK_OF

_CELL, _MARGIN = 44, 16
# The solid glyphs serve both colours. The mark after the pawn keeps it from becoming an emoji.
_GLYPHS = dict(zip("kqrbnp", [*"♚♛♜♝♞", "♟\ufe0e"], strict=True))
_PAINTS = 'fill="#fff" stroke="#222"', 'fill="#222" stroke="#222"'


def svg(
    men: Mapping[int, Piece],
    board: Board,
    marked: Collection[int] = (),
    walls: Collection[int] = (),
) -> str:
    """From White's side, with `marked` squares red and `walls` grey. Fairy men are letters."""
    width, height = (_MARGIN + _CELL * side for side in (board.files, board.ranks))
    parts = []
    for square in board.numbers:
        x, y = _MARGIN + _CELL * FILE_OF[square], _CELL * (board.ranks - 1 - RANK_OF[square])
        shade = "#b58863" if BIT[square] & DARK_SQUARES else "#f0d9b5"
        fill = "#e8645a" if square in marked else "#4a4a4a" if square in walls else shade
        parts.append(f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{fill}"/>')
        if piece := men.get(square):
            glyph = _GLYPHS.get(piece.letter, piece.letter.upper())
            size = 26 if piece.letter.startswith("+") else 36
            parts.append(_text(x + _CELL // 2, y + _CELL // 2, glyph, size, _PAINTS[piece.color]))
    middles = [_MARGIN + _CELL * number + _CELL // 2 for number in range(len(FILE_NAMES))]
    for name, x in zip(FILE_NAMES[: board.files], middles, strict=False):
        parts.append(_text(x, height - _MARGIN // 2, name, 12, 'fill="#888"'))
    for rank, y in enumerate(middles[: board.ranks], 1):
        parts.append(_text(_MARGIN // 2, height - y, str(rank), 12, 'fill="#888"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">'
        f"{''.join(parts)}</svg>"
    )


def _text(x: int, y: int, text: str, size: int, paint: str) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" font-size="{size}" {paint}>{text}</text>'
