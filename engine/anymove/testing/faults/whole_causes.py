"""Faults that spoil nearly every answer, and would otherwise be reported as a dozen others."""

from contextlib import suppress

from anymove.board.piece import COLORS, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.shape.square import parse_square
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, case_of
from anymove.testing.causes import Broken, explained
from anymove.testing.comparisons.bestmove import BestMoveComparison, NoSearchError
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.comparisons.perft import PerftComparison
from anymove.testing.random_games import play_game
from anymove.testing.subjects.failures import SubjectError

# A step into check, a pinned man and a check to answer, each with a move that is illegal.
_CHECKS = ("Ke1 ka5 rd5", "e1d1"), ("Ke1 Re2 ka5 re5", "e2a2"), ("Ke1 Rb2 ka5 re5", "b2b3")
_TRIES = 20


def whole_cause(rules: Rules, comparison: Comparison) -> Finding | None:
    with suppress(SubjectError):
        for rule, pairs in _pairs(rules).items():
            answers = ([comparison.answer(rules, case) for case in pair] for pair in pairs)
            if pairs and all(one == other for one, other in answers):
                for finding in (f for case in pairs[0] for f in comparison.examine(rules, case)):
                    return finding.blamed_on(explained(rule))
        if all(_allows(rules, comparison, *check) for check in _CHECKS):
            for finding in comparison.examine(rules, case_of(_line_of(rules, _CHECKS[0][0])[0])):
                return finding.blamed_on(explained(Broken.PSEUDO_LEGAL))
    return None


def work_around(
    rules: Rules, comparison: Comparison, whole: Finding
) -> tuple[Comparison, Finding] | None:
    """A way to go on in spite of a whole fault, and what the fault then turns out to be."""
    if not isinstance(comparison, PerftComparison):
        return None
    if whole.cause == explained(Broken.IGNORES_MOVES):
        comparison.subject.takes_moves = False
        comparison.sight = comparison.sight._replace(lines=False)
        comparison.notes.append("from then on it was given FENs with no moves.")
        return comparison, whole
    if whole.cause == (ignores := explained(Broken.IGNORES_FEN)) and comparison.client:
        with suppress(NoSearchError, SubjectError):
            search = BestMoveComparison(comparison.client, case_of(rules.position()))
            last_pair = _pairs(rules)[Broken.IGNORES_FEN][-1]
            if not any(search.examine(rules, case) for case in last_pair):
                search.method = f"{comparison.method} Then it was asked for its bestmove."
                search.notes = ["a bestmove is a much weaker test. Mend the perft and run again."]
                cause = explained(Broken.PERFT_OF_THE_START)
                detail = whole.detail.replace(ignores.title, cause.title)
                return search, whole._replace(detail=detail, cause=cause)
    return None


def _line_of(rules: Rules, men: str) -> list[Position]:
    pieces = {
        parse_square(man[1:]): Piece(COLORS[man[0].islower()], man[0].lower())
        for man in men.split()
    }
    return Case(Setup(pieces)).positions(rules)


def _allows(rules: Rules, comparison: Comparison, men: str, move: str) -> bool:
    line = _line_of(rules, men)
    if not line or move in map(str, line[0].legal_moves()):
        return False
    answer = comparison.answer(rules, case_of(line[0]))
    count = sum(len(line[0].reach(square)) for square in line[0].men(line[0].turn))
    return move in answer if isinstance(answer, set) else answer == count


def _pairs(rules: Rules) -> dict[Broken, list[tuple[Case, Case]]]:
    """For each cause, pairs of cases that only a subject with that fault cannot tell apart."""
    game, line = play_game(rules, _TRIES, Rng(0))
    others, turned, played = [], [], []
    for position, move in zip(line, game.moves, strict=False):
        case = case_of(position)
        others.append((case_of(line[0]), case))
        turned.append((case, Case(case.setup._replace(turn=position.turn.other, en_passant=None))))
        played.append((case, case.then(move)))
    pairs = {Broken.IGNORES_FEN: others, Broken.IGNORES_TURN: turned, Broken.IGNORES_MOVES: played}
    return {rule: [pair for pair in pairs[rule] if _differ(rules, *pair)] for rule in pairs}


def _differ(rules: Rules, one: Case, other: Case) -> bool:
    """Even in the number of moves, which is all that some subjects tell."""
    lines = one.positions(rules), other.positions(rules)
    return all(lines) and len({len(line[-1].legal_moves()) for line in lines}) == 2
