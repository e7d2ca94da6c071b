"""Small positions in which two move orders reach the same men with other rights, or nearly the
same men. Counted deep enough, they show what the key of a perft's hash table leaves out."""

from collections.abc import Iterator

from anymove.board.piece import COLORS, PAWN, ROOK, Color, Piece
from anymove.board.ray import walk
from anymove.board.setup import Setup
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Stop
from anymove.testing.cases.conditions import has_castling

# Two orders meet at the third ply, and many tables are not consulted on the last two.
_DEPTH = 6


def transpositions(rules: Rules) -> Iterator[Stop]:
    if rules.conditions or rules.variant.royal is None:  # Men in hand, say, make the tree huge.
        return
    for color in COLORS:
        for men, rights, depth in _setups(rules, color, rules.variant.royal):
            case = Case(Setup(men, color, rights, chess960=rules.chess960))
            if line := case.positions(rules):
                yield Stop(case, line[0], depth=depth)


def _setups(rules: Rules, color: Color, royal: str) -> Iterator[tuple[dict[int, Piece], str, int]]:
    pawn, their_pawn = Piece(color, PAWN), Piece(color.other, PAWN)
    king, their_king = Piece(color, royal), Piece(color.other, royal)
    left, right = (
        (corner, *walk(corner, (0, color.forward))) for corner in (56 * color, 56 * color + 7)
    )
    if has_castling(rules):  # Either rook, or the king, goes out and back. Pawns hem them in.
        men = {right[-1]: their_king}
        for way in rules.castlings(color):
            ahead = walk(way.rook, (0, color.forward))
            men |= {way.king: king, way.rook: Piece(color, ROOK)}
            men |= {ahead[0]: pawn, ahead[1]: their_pawn}
        yield men, "kq" if color else "KQ", _DEPTH
    kings = {right[0]: king, right[-1]: their_king}
    # The double step comes first or last.
    yield kings | {left[1]: pawn, walk(left[3], (1, 0))[0]: their_pawn}, "", _DEPTH
    # Each promotion leaves another man on the same square.
    yield {right[0]: king, left[2]: their_king, left[-2]: pawn}, "", _DEPTH - 1
