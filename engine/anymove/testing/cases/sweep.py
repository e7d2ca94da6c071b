"""Every piece of each colour on every square: alone, and with its paths blocked."""

from itertools import islice
from typing import NamedTuple

from anymove.board.move import Move
from anymove.board.piece import COLORS, PAWN, Color, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.play.reachable import stock_of
from anymove.rules.rules import Rules
from anymove.testing.case import Case, line_from
from anymove.testing.cases.builder import COMPASS, Builder, common_letters, squares_for

_COMPANY, _LOOKED_AT = 8, 40
_TRIES = 3


class Layout(NamedTuple):
    """A man, and the side whose men block each of its paths: anywhere, or at the index `place`."""

    piece: Piece
    square: int
    blocker: Color | None = None
    place: int | None = None
    # The step in files to an enemy pawn that comes alongside with a double step.
    double_step: int = 0


def layouts(rules: Rules) -> list[Layout]:
    found = []
    for piece in stock_of(rules).squares:
        for square in squares_for(rules, piece):
            alone = Layout(piece, square)
            blocked = Layout(piece, square, piece.color.other)
            found += [alone, blocked, Layout(piece, square, piece.color)]
            if piece.letter == PAWN:
                found += [blocked._replace(place=0), blocked._replace(place=-1)]
                sides = (side for side in (-1, 1) if _double_step(rules, piece, square, side))
                found += [alone._replace(double_step=side) for side in sides]
    return found


def companies(rules: Rules, rng: Rng) -> list[Case]:
    """The men of the lone layouts again, several to a case, and out of each other's way."""
    stock, cases = stock_of(rules), []
    for color in COLORS:
        lone = [(p, at) for p in stock.squares if p.color == color for at in stock.squares[p]]
        rng.shuffle(lone)
        spans = {man: {at for ray in rules.rays(*man) for at in ray.squares} for man in lone}
        while spans:
            men: dict[int, Piece] = {}
            span: set[int] = set()
            for (piece, square), own in islice(spans.items(), _LOOKED_AT):
                if square not in span and own.isdisjoint(men) and len(men) < _COMPANY:
                    men[square], span = piece, span | own | {square}
            board = Builder(rules, dict(stock.trimmed(Setup(men)).men), color)
            for square, piece in board.men.items():
                del spans[piece, square]
            board.add_kings(span, rng)
            cases.append(board.case(span, rng))
    return cases


def build(rules: Rules, layout: Layout, rng: Rng) -> Case:
    piece, square = layout.piece, layout.square
    color = piece.color
    board, moves = Builder(rules, {square: piece}, color), []
    if layout.double_step:
        (step,) = _double_step(rules, piece, square, layout.double_step)
        board.men[step.origin], board.turn = Piece(color.other, PAWN), color.other
        moves = [str(step)]
    # A function has no paths to follow, so it gets blockers anywhere.
    paths = [tuple(ray.squares) for ray in rules.rays(piece, square)]
    paths = paths or [rules.board.squares] * len(COMPASS)
    span = {each for path in paths for each in path}
    board.add_kings(span, rng)
    letters = common_letters(rules)
    if (blocker := layout.blocker) is not None and letters:
        for path in paths:
            blocked = rng.choice(path) if layout.place is None else path[layout.place]
            for _ in range(_TRIES):
                if board.add(Piece(blocker, rng.choice(letters)), blocked):
                    break
        # A leaper must not mind what it leaps over.
        for neighbour in set(line_from(rules, square, rng.choice(COMPASS))[:1]) - span:
            board.add(Piece(blocker.other, rng.choice(letters)), neighbour)
    return board.case(span, rng)._replace(moves=tuple(moves))


def _double_step(rules: Rules, pawn: Piece, square: int, side: int) -> list[Move]:
    """The one by which an enemy pawn comes alongside, if there is one."""
    enemy = Piece(pawn.color.other, PAWN)
    return [
        Move(origin, beside)
        for beside in line_from(rules, square, (side, 0))[:1]
        for origin in line_from(rules, beside, (0, pawn.color.forward))[1:2]
        if beside in rules.suppose({origin: enemy}).reach(origin)
    ]
