"""Moves that go missing because a list is full: of moves, or of the men of one kind."""

from collections import Counter
from itertools import product

from anymove.board.move import parse_uci
from anymove.board.piece import PAWN, Piece
from anymove.play.reachable import stock_of
from anymove.play.turns import builds_walls
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, case_of
from anymove.testing.causes import Broken, Cause, explained
from anymove.testing.comparisons.comparison import Comparison

FULL_LISTS = Broken.MANY_MOVES, Broken.SURPLUS_MAN

_MANY_MOVES = 30
_MORE_MOVES = 6


def full_list(comparison: Comparison, finding: Finding, position: Position) -> Cause | None:
    """`finding` is shrunk, so each man in it is needed."""
    legal, rules = position.legal_moves(), position.rules
    if not finding.missing or finding.extra or not comparison.sight.moves:
        return None
    if len(legal) > _MANY_MOVES and _gains_nothing(comparison, finding, position):
        explanation = f"Of {len(legal)} legal moves it has {len(legal) - len(finding.missing)}, "
        return Cause(Broken.MANY_MOVES, f"{explanation}and no more when a man is added.")
    origins = {move.origin for move in map(parse_uci, finding.missing) if move}
    pieces = {position.piece_at(origin) for origin in origins}
    is_all = len(finding.missing) == sum(move.origin in origins for move in legal)
    if is_all and pieces <= _surplus(rules, finding.case):
        return explained(Broken.SURPLUS_MAN)
    return None


def overflows(rules: Rules, cause: Cause, finding: Finding) -> bool:
    """Whether the list that `cause` found too short is full in another finding's position too."""
    if cause.rule is Broken.SURPLUS_MAN:  # A man that is lost does not attack either.
        return bool(_surplus(rules, finding.case))
    line = finding.case.positions(rules) if finding.missing else []
    return any(sum(len(at.reach(man)) for man in at.men(at.turn)) > _MANY_MOVES for at in line[-1:])


def _surplus(rules: Rules, case: Case) -> set[Piece]:
    """The pieces of which a side has more, somewhere along a case, than it starts with."""
    start = Counter(stock_of(rules).start.men.values())
    return {p for each in case.positions(rules) for p in Counter(each.men().values()) - start}


def _gains_nothing(comparison: Comparison, finding: Finding, position: Position) -> bool:
    """Whether the subject lacks about as many more moves as a further man brings."""
    if not (richer := _with_another_man(finding.case, position)):
        return False
    found = comparison.recheck(position.rules, case_of(richer), finding)
    lacks = next((len(each.missing) for each in found if each.kind == "moves"), 0)
    more = _MORE_MOVES // 2
    if builds_walls(position.rules):  # Any fault then spoils many of a further man's moves.
        more = len(richer.legal_moves()) - len(position.legal_moves()) - 1
    return lacks > len(finding.missing) + more


def _with_another_man(case: Case, position: Position) -> Position | None:
    rules, men = position.rules, position.men()
    pieces = [Piece(position.turn, each) for each in sorted(rules.variant.pieces.keys() - {PAWN})]
    for piece, square in product(pieces, [at for at in rules.board.squares if at not in men]):
        for richer in (more := case.with_men(men | {square: piece})).positions(rules):
            gain = len(richer.legal_moves()) - len(position.legal_moves())
            if gain >= _MORE_MOVES and piece not in _surplus(rules, more):
                return richer
    return None
