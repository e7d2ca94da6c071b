"""A board drawn as SVG, which is how a position shows itself in a notebook."""

from collections.abc import Collection, Mapping

from anymove.board.bitboard import BIT, DARK_SQUARES
from anymove.board.piece import Piece
from anymove.board.square import FILE_NAMES, RANK_NAMES, SQUARES

_CELL, _MARGIN = 44, 16
# The solid glyphs serve both colours. The mark after the pawn keeps it from becoming an emoji.
_GLYPHS = dict(zip("kqrbnp", [*"♚♛♜♝♞", "♟\ufe0e"], strict=True))
_PAINTS = 'fill="#fff" stroke="#222"', 'fill="#222" stroke="#222"'


def svg(men: Mapping[int, Piece], marked: Collection[int] = ()) -> str:
    """From White's side, with the `marked` squares in red. Fairy men are letters."""
    size = _MARGIN + _CELL * len(FILE_NAMES)
    parts = []
    for square in SQUARES:
        rank, file = divmod(square, len(FILE_NAMES))
        x, y = _MARGIN + _CELL * file, _CELL * (len(RANK_NAMES) - 1 - rank)
        fill = (
            "#e8645a"
            if square in marked
            else "#b58863"
            if BIT[square] & DARK_SQUARES
            else "#f0d9b5"
        )
        parts.append(f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{fill}"/>')
        if piece := men.get(square):
            glyph = _GLYPHS.get(piece.letter, piece.letter.upper())
            parts.append(_text(x + _CELL // 2, y + _CELL // 2, glyph, 36, _PAINTS[piece.color]))
    for number, (file_name, rank_name) in enumerate(zip(FILE_NAMES, RANK_NAMES, strict=True)):
        middle = _MARGIN + _CELL * number + _CELL // 2
        parts.append(_text(middle, size - _MARGIN // 2, file_name, 12, 'fill="#888"'))
        parts.append(_text(_MARGIN // 2, size - middle, rank_name, 12, 'fill="#888"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" '
        f'viewBox="0 0 {size} {size}" font-family="sans-serif" text-anchor="middle">'
        f"{''.join(parts)}</svg>"
    )


def _text(x: int, y: int, text: str, size: int, paint: str) -> str:
    return f'<text x="{x}" y="{y}" dy=".35em" font-size="{size}" {paint}>{text}</text>'
