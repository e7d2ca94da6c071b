"""A game's rules, one to a line, and the reason for a result."""

from dataclasses import replace
from functools import partial

from anymove.board.look import Look
from anymove.board.outcome import LOSS_FOR, Outcome
from anymove.board.piece import COLORS
from anymove.conditions.clause import Clause
from anymove.conditions.clauses.draws.move_rule import MoveRule
from anymove.conditions.clauses.draws.repetition import Repetition
from anymove.conditions.clauses.draws.tiebreak import Tiebreak
from anymove.conditions.clauses.goals.no_move import NoMove
from anymove.conditions.clauses.goals.reach import Reach
from anymove.conditions.clauses.moves.must import Forbid
from anymove.conditions.clauses.moves.passing import Pass
from anymove.conditions.combination.conditions import Conditions
from anymove.conditions.words import Words
from anymove.host.contracts import CONDITION
from anymove.host.rulebook.men import may_be_royal, occurring
from anymove.host.rulebook.roles import RoleLines
from anymove.host.selection import selection_of
from anymove.rules.internals import army_of
from anymove.rules.rules import Rules

# What these fields of a condition do cannot be read off them, so its description must tell.
_ENDS = {"outcome", "verdict"}
_PLAYS = (
    "pieces wrap connects joins_edges moves_as promotes choices adds takes legs after_capture "
    "after_move gives_check restrict tally mark again"
)


def rule_lines(rules: Rules) -> list[str]:
    """How to win comes first. A game with a king and the figures of chess is told by difference."""
    selection, words = selection_of(rules), words_of(rules)
    declared = selection.declared().item
    find = partial(selection.catalog.find, CONDITION)
    conditions = Conditions(find, declared, selection.conditions)
    roles = RoleLines(rules, words, conditions.start, occurring(rules, conditions.start))
    endings: list[str] = []
    others: list[str] = []
    for condition in (offer.item for offer in conditions.offers):
        if given := {name for name in (*_ENDS, *_PLAYS.split()) if getattr(condition, name)}:
            text = condition.description or f'It has a further rule, "{condition.name}".'
            (endings if given <= _ENDS else others).append(text)
    # Where men are only ever added, no game gets nowhere.
    idle = (MoveRule, Repetition) if roles.only_drops else ()
    lines = [
        *(clause.say(words) for clause in _goals(rules, words)),
        *endings,
        _stalemate(rules).say(words),
        declared.description,
        *roles.moves(),
        *others,
        *(c.say(words) for c in rules.clauses if not (c.is_goal or isinstance(c, idle))),
        *roles.departures_from_chess(),
    ]
    # One condition's description may quote that of another which it needs.
    lines = [*dict.fromkeys(filter(None, lines))]
    return [line for line in lines if sum(line in other for other in lines) == 1]


def reason_for(rules: Rules, outcome: Outcome) -> str | None:
    """What follows "White wins by" or "Draw by", if a clause says it better than its name."""
    winner = COLORS[LOSS_FOR.index(outcome.result)].other if outcome.result in LOSS_FOR else None
    words = words_of(rules)
    reasons = (clause.reason(words, outcome.termination, winner) for clause in rules.clauses)
    return next(filter(None, reasons), None)


def look_of(rules: Rules) -> Look:
    changes = {name: value for clause in rules.clauses for name, value in clause.look().items()}
    return replace(rules.variant.look, **changes)


def words_of(rules: Rules) -> Words:
    variant, clauses = rules.variant, rules.clauses
    words = Words(variant._replace(names={each: rules.name_of(each) for each in variant.pieces}))
    royal = {piece.letter for piece in army_of(rules).men if may_be_royal(rules, piece)}
    words.has_check, words.royal = bool(royal), words.men("".join(sorted(royal, reverse=True)))
    words.is_scored = any(isinstance(each, Tiebreak) and each.points for each in clauses)
    passes = [each for each in clauses if isinstance(each, Pass)]
    words.may_pass = all(any(each.men_of(color) for each in passes) for color in COLORS)
    return words


def _goals(rules: Rules, words: Words) -> list[Clause]:
    """Mate is the first, where it wins."""
    goals = [each for each in rules.clauses if each.is_goal and not isinstance(each, NoMove)]
    for safe in [each for each in goals if isinstance(each, Reach) and each.safe]:
        if (staying := replace(safe, safe=False, reply=True)) in goals:  # Two ways to one goal.
            goals[goals.index(safe)] = replace(safe, reply=True)
            goals.remove(staying)
    if not words.has_check or Forbid("check") in rules.clauses:
        return goals
    mate = _no_move(rules, mated=True) or NoMove("loss", mated=True)
    return [mate, *goals] if mate.result != "draw" else [*goals, mate]


def _stalemate(rules: Rules) -> NoMove:
    return _no_move(rules, mated=False) or NoMove("draw" if rules.variant.royal else "loss")


def _no_move(rules: Rules, mated: bool) -> NoMove | None:
    return next((c for c in rules.clauses if isinstance(c, NoMove) and c.mated == mated), None)
