"""Small positions in which two move orders reach the same men with other rights, or nearly the
same men. Counted deep enough, they show what the key of a perft's hash table leaves out."""

from collections.abc import Iterator
from functools import partial

from anymove.board.piece import COLORS, PAWN, ROOK, Color, Piece
from anymove.board.setup import Setup
from anymove.board.shape.square import file_of
from anymove.play.reachable import stock_of
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Stop, case_of, line_from
from anymove.testing.cases.conditions import could_arise, has_castling

# Two orders meet at the third ply, and many tables are not consulted on the last two.
_DEPTH = 6
_LEAST_RANKS = 5


def transpositions(rules: Rules) -> Iterator[Stop]:
    if "pockets" in rules.features or rules.variant.royal is None:  # Drops make the tree huge.
        return
    for color in COLORS:
        for men, rights, depth in _setups(rules, color, rules.variant.royal):
            case = Case(Setup(men, color, rights, chess960=rules.chess960))
            line = case.positions(rules) if stock_of(rules).has(men) else []
            if line and could_arise(line[0]):
                plies = depth - 1 if rules.conditions else depth
                yield Stop(case_of(line[0]), line[0], depth=plies)


def _setups(rules: Rules, color: Color, royal: str) -> Iterator[tuple[dict[int, Piece], str, int]]:
    pawn, their_pawn = Piece(color, PAWN), Piece(color.other, PAWN)
    king, their_king = Piece(color, royal), Piece(color.other, royal)
    home = sorted(rules.board.rank(0, color), key=file_of)
    ahead = partial(line_from, rules, step=(0, color.forward))
    left, beside, right = ((square, *ahead(square)) for square in (*home[:2], home[-1]))
    if min(map(len, (left, beside, right))) < _LEAST_RANKS:
        return
    if has_castling(rules):  # Either rook, or the king, goes out and back. Pawns hem them in.
        men = {right[-1]: their_king}
        for way in rules.castlings(color):
            men |= {way.king: king, way.rook: Piece(color, ROOK)}
            men |= dict(zip(ahead(way.rook), (pawn, their_pawn), strict=False))
        yield men, "kq" if color else "KQ", _DEPTH
    kings = {right[0]: king, right[-1]: their_king}
    # The double step comes first or last.
    yield kings | {left[1]: pawn, beside[3]: their_pawn}, "", _DEPTH
    # Each promotion leaves another man on the same square.
    yield {right[0]: king, left[2]: their_king, left[-2]: pawn}, "", _DEPTH - 1
