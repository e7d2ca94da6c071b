"""For each wrong reading of the rules, cases in which a subject that follows it would err."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from anymove.board.errors import AnymoveError
from anymove.board.outcome import DRAW
from anymove.board.piece import COLORS
from anymove.board.rng import Rng
from anymove.conditions.misreadings import Aspect, Misreading
from anymove.play.reachable import stock_of
from anymove.rules.position import Position
from anymove.testing.case import Case, case_of
from anymove.testing.cases.conditions import ConditionCases
from anymove.testing.cases.forced import before_mate, mate_case
from anymove.testing.comparisons.comparison import Sight, declared_end
from anymove.testing.random_games import play_out, to_and_fro

ENOUGH = 8
_THROWS, _TRIES = 4, 12
# How many last plies of a game are looked at: for its moves, and for a repetition.
_FEW_PLIES, _SOME_PLIES = 3, 20
_LONGEST = 300
# Some rules never come up, as stalemate where a side may pass, so the search for each must end.
_PATIENCE = 10_000
# Building a mate, or finding a repetition, takes as long as looking at so many positions.
_COST_OF_BUILDING = 30


def seek(
    readings: Sequence[Misreading], sight: Sight, rng: Rng, effort: int, enough: int = ENOUGH
) -> dict[Misreading, list[Case]]:
    """`effort` is in positions looked at, and half is kept for readings that have no case.
    A way of making cases gets the more of it, the better it has served the same clause."""
    found: dict[Misreading, list[Case]] = {
        each: [] for each in readings if sight.shows(each.aspects)
    }
    spent, hits, aimed = Counter[object](), Counter[object](), Counter[object]()
    conditions = ConditionCases(readings[0].right) if readings else None
    while conditions and (total := spent.total()) < effort:
        enough = enough if 2 * total < effort else 1
        wanted = [each for each in found if len(found[each]) < enough]
        if not (aims := [each for each in wanted if aimed[each.rule] < _PATIENCE]):
            break
        aim = min(rng.choice(aims), rng.choice(aims), key=lambda each: len(found[each]))
        makers = _FOR_RESULTS if sight.results and Aspect.RESULT in aim.aspects else _FOR_MOVES
        rule, family = aim.rule, aim.rule.family
        make = min(makers, key=lambda each: spent[rule, each] / (1 + min(hits[family, each], 3)))
        case = make(aim, conditions, rng)
        line = case.positions(aim.right)
        spent[rule, make] += 2 * len(line) + (_COST_OF_BUILDING if make in _BUILDERS else 1)
        for reading, part, positions in _parts(wanted, line, case.moves, sight) if line else ():
            spent[rule, make] += len(positions)
            witness = _parting(reading, part, positions, sight)
            if witness and not sight.lines:  # What only the moves before could tell is lost.
                witness = witness.end(positions[: len(witness.moves) + 1])
                witness = _parting(reading, witness, witness.positions(aim.right), sight)
            if witness and witness not in found[reading]:
                found[reading].append(witness)
                hits[reading.rule.family, make] += 1
        aimed[rule] += spent.total() - total
    return found


def _parts(
    readings: list[Misreading], line: list[Position], moves: tuple[str, ...], sight: Sight
) -> Iterator[tuple[Misreading, Case, list[Position]]]:
    """As much of a game's end as each reading needs. One that keeps a count needs all."""
    case, rules, tails = case_of(line[0], moves), line[0].rules, {}
    for plies in _FEW_PLIES, _SOME_PLIES:
        tail = case.after(max(0, len(moves) - plies), line)
        tails[plies] = tail, line if tail.moves == moves else tail.positions(rules)
    has_ended = sight.results and line[-1].outcome()
    is_late = max(each.halfmove_clock for each in line[-_SOME_PLIES:]) >= stock_of(rules).clock - 1
    for reading in readings:
        decides = has_ended and Aspect.RESULT in (aspects := reading.aspects)
        if decides and (Aspect.EFFECT in aspects or (is_late and aspects is Aspect.RESULT)):
            yield reading, case, line
        elif decides and not is_late:
            yield reading, *tails[_SOME_PLIES]
        elif reading.aspects is not Aspect.RESULT and not is_late:
            yield reading, *tails[_FEW_PLIES]


def _parting(reading: Misreading, case: Case, line: list[Position], sight: Sight) -> Case | None:
    """The case up to where a subject that reads the rules so would first be seen to err."""
    shows_fen = sight.fens and Aspect.EFFECT in reading.aspects
    with suppress(AnymoveError):  # A condition's function may fail without another rule.
        for ply, ours in enumerate(line):
            if not (ply and sight.lines):
                theirs = reading.of(ours)
            if _differ(ours, theirs, sight):
                return case.first(ply)
            for move in case.moves[ply : ply + 1]:
                theirs = theirs.play(move)
                if shows_fen and case_of(theirs).fen() != case_of(line[ply + 1]).fen():
                    return case.first(ply)
    return None


def _differ(ours: Position, theirs: Position, sight: Sight) -> bool:
    """After a draw, a subject may list moves or not. It may take one that could be claimed."""
    if sight.results:
        right, wrong = (each and each.result for each in (ours.outcome(), theirs.outcome()))
        if right != wrong and not (wrong == DRAW and ours.claim()):
            return True
    if (outcome := declared_end(ours)) and outcome.result == DRAW:
        return False
    legal, other = ours.legal_moves(), theirs.legal_moves()
    return len(legal) != len(other) or (bool(legal) and legal.targets != other.targets)


def _thrown(aim: Misreading, conditions: ConditionCases, rng: Rng, clock: int = 0) -> Position:
    """The start stands in for throws that no game could come to."""
    turn, rules = rng.choice(COLORS), aim.right
    for throws_left in reversed(range(_THROWS + 1)):
        zone = aim.zones[turn] if aim.zones and rng.below(2) else 0
        setup = conditions.adapt(stock_of(rules).throw(turn, aim.letters, zone, rng), rng)
        setup = setup if throws_left else rules.position().setup()
        case = Case(setup._replace(halfmove_clock=clock, fullmove_number=1 + clock))
        for start in filter(conditions.allow, case.positions(rules)):
            return start
    return rules.position()


def _game(
    plies: int, progress: bool | None, aim: Misreading, conditions: ConditionCases, rng: Rng
) -> Case:
    is_late = progress is False and Aspect.EFFECT not in aim.aspects  # A count needs all its moves.
    start = _thrown(aim, conditions, rng, stock_of(aim.right).clock - 2 if is_late else 0)
    if plies and (plies < _LONGEST or Aspect.RESULT not in aim.aspects):
        plies = 1 + rng.below(plies if rng.below(4) == 0 else min(plies, _SOME_PLIES))
    return case_of(start, tuple(map(str, play_out(start, plies, rng, progress=progress))))


def _repetition(checks: bool | None, aim: Misreading, conditions: ConditionCases, rng: Rng) -> Case:
    for _ in range(_TRIES):
        if moves := to_and_fro(start := _thrown(aim, conditions, rng), rng, checks=checks):
            break
    return case_of(start, tuple(map(str, moves)))


def _mate(aim: Misreading, conditions: ConditionCases, rng: Rng) -> Case:
    case = mate_case(rules := aim.right, rng, aim.letters)
    case = before_mate(rules, case._replace(setup=conditions.adapt(case.setup, rng)), rng)
    line = case.positions(rules)
    return case if line and conditions.allow(line[0]) else case_of(rules.position())


Maker = Callable[[Misreading, ConditionCases, Rng], Case]
_FOR_MOVES: list[Maker] = [
    partial(_game, 0, None),
    partial(_game, _FEW_PLIES, True),
    _mate,
    partial(_game, _LONGEST, True),
    partial(_game, _LONGEST, None),
]
_REPETITIONS = [partial(_repetition, checks) for checks in (None, True, False)]
_FOR_RESULTS: list[Maker] = [*_FOR_MOVES, *_REPETITIONS, partial(_game, _LONGEST, False)]
_BUILDERS = _mate, *_REPETITIONS
