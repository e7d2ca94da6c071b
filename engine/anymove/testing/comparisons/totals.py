"""Naming the wrong moves of an engine that prints only a total.

Most engines pass over a move that they do not know in `position ... moves`. So whether the totals
change tells, move by move, which ones they have.
"""

from collections.abc import Iterator
from itertools import product

from anymove.board.move import Move
from anymove.board.piece import PAWN
from anymove.board.shape.square import file_of, rank_of
from anymove.rules.position import Position
from anymove.testing.case import Case, Finding
from anymove.testing.causes import Broken
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.comparisons.perft import PerftComparison
from anymove.testing.subjects.failures import SubjectError


def name_moves(comparison: Comparison, finding: Finding, position: Position) -> Finding:
    """The finding as it is, unless the moves that are found account for its count exactly."""
    is_total = finding.cause and finding.cause.rule in (Broken.TOO_MANY, Broken.TOO_FEW)
    if not (is_total and finding.depth == 1 and isinstance(comparison, PerftComparison)):
        return finding
    subject, case = comparison.subject, finding.case

    def totals(case: Case) -> list[int | None]:
        try:
            return [subject.count(case, depth, {}).total for depth in (1, 2)]
        except SubjectError:
            return [None]

    def plays(move: Move) -> bool:
        return totals(case.then(str(move))) != before

    before, legal = totals(case), list(position.legal_moves())
    absurd = next(_absurd_moves(position), None)
    if not subject.takes_moves or absurd is None or plays(absurd):
        return finding
    missing = sorted(str(move) for move in legal if not plays(move))
    extra = sorted(map(str, filter(plays, set(_tempting_moves(position)).difference(legal))))
    if not (missing or extra) or len(legal) - len(missing) + len(extra) != before[0]:
        return finding
    return Finding(case, "moves", tuple(missing), tuple(extra))


def _absurd_moves(position: Position) -> Iterator[Move]:
    """Leaps that not even a faulty generator makes."""
    for origin, square in product(position.men(position.turn), position.rules.board.squares):
        files, ranks = file_of(origin) - file_of(square), rank_of(origin) - rank_of(square)
        if (abs(files), abs(ranks)) == (1, 4) and not position.piece_at(square):
            yield Move(origin, square)


def _tempting_moves(position: Position) -> Iterator[Move]:
    """What a generator would have if it minded neither checks nor rights."""
    color, rules = position.turn, position.rules
    for origin, piece in position.men(color).items():
        destinations = list(position.reach(origin))
        if piece.letter == PAWN:
            empty = (square for square in rules.board.squares if not position.piece_at(square))
            destinations += [at for at in empty if origin in position.attackers(at, color)]
        elif origin in position.royal_squares(color):
            destinations += [way.king_to for way in rules.castlings(color) if way.king == origin]
        for square in destinations:
            if piece.letter == PAWN and square in rules.board.rank(-1, color):
                yield from (Move(origin, square, letter) for letter in rules.promotions(piece))
            else:
                yield Move(origin, square)
