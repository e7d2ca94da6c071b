"""Which rule a subject has broken: the one whose wrong reading gives the subject's answers."""

from contextlib import suppress

from anymove.board.errors import AnymoveError
from anymove.board.move import parse_uci
from anymove.board.rng import Rng
from anymove.conditions.misreadings import Misreading, misreadings_of
from anymove.rules.position import Position
from anymove.testing.case import Case, Finding, case_of
from anymove.testing.cases.witnesses import ENOUGH, seek
from anymove.testing.causes import Broken, Cause
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.comparisons.move_lists import wrong_fields
from anymove.testing.faults.diagnosis import diagnose, men_named
from anymove.testing.subjects.pipe import GOES_ON

_EFFORT = 1500
# A subject that answers as a reading does in this share of its cases does read the rules so.
_MOST = 0.7
# These causes say nothing, so any reading that fits says more.
_UNKNOWN = Broken.VARIANT, Broken.THROUGH_A_MAN, Broken.AFTER_THE_END, Broken.WRONG_RESULT
# These say little, so a reading that fits now and then says more.
_VAGUE = Broken.PIECE, Broken.LEG, Broken.MADE_WRONGLY, Broken.WRONG_FIELD, Broken.NO_DROP
_FEW_CULPRITS = 3


class Blame:
    """`witnesses` has the cases of each reading, as far as they have been sought."""

    def __init__(self) -> None:
        self.witnesses: dict[Misreading, list[Case]] = {}
        self._support: dict[Misreading, float] = {}

    def rule_of(
        self, judge: Comparison, finding: Finding, end: Position, move: str | None, usual: Cause
    ) -> Finding | None:
        """The finding with the rule as its cause, unless the `usual` cause is the likelier."""
        fits = {each: foretold(each, finding) for each in misreadings_of(end.rules)}
        if not (suspects := [r for r, moves in fits.items() if (move in moves if move else moves)]):
            return None
        reading = max(suspects, key=lambda each: self._support_of(judge, each))
        support = self._support[reading]
        is_likely = support and usual.rule in _VAGUE and reading.piece in ("", usual.letter)
        if not (support >= _MOST or is_likely or usual.rule in _UNKNOWN):
            return None
        missing = tuple(each for each in finding.missing if each in fits[reading])
        extra = tuple(each for each in finding.extra if each in fits[reading])
        verdict, is_direct = "" if finding.kind == "fen" else usual.explanation, False
        for text in (extra + missing)[:1]:
            verdict = _verdict(end, text, bool(extra))
            mover = end.piece_at(parsed.origin) if (parsed := parse_uci(text)) else None
            is_direct = mover.letter == reading.piece if mover and reading.piece else bool(extra)
        explanation = f"{verdict} {reading.rule.sentence}".strip()
        if reading.instead and support >= _MOST:
            explanation += f' It plays by this instead: "{reading.instead}"'
        cause = Cause(Broken.RULE, explanation, reading.piece, is_direct)
        cause = cause._replace(topic=reading.rule.name, reading=reading, is_partial=support < _MOST)
        return finding._replace(missing=missing, extra=extra).blamed_on(cause)

    def _support_of(self, comparison: Comparison, reading: Misreading) -> float:
        """The share of a reading's own cases in which the subject answers as that does."""
        if reading not in self._support:
            cases = self.witnesses.get(reading, [])
            if len(cases) < (more := ENOUGH // 2):
                sought = seek([reading], comparison.sight, Rng(0), _EFFORT, more)
                cases = cases + sought.get(reading, [])
            answers = (comparison.examine(reading.right, case) for case in cases)
            fits = (any(_is_followed(reading, each) for each in found) for found in answers)
            self._support[reading] = sum(fits) / (len(cases) or 1)
        return self._support[reading]


def foretold(reading: Misreading, finding: Finding) -> set[str]:
    """The wrong moves of a finding that a reading has too; or its kind, if it is not of moves."""
    if finding.kind == "moves":
        return _misread(reading, finding.case) & {*finding.missing, *finding.extra}
    kind, fits = finding.kind, False
    with suppress(AnymoveError, IndexError):
        ours, theirs = _ends(reading, finding.case)
        if kind == "result":
            fits = finding.said == (outcome.result if (outcome := theirs.outcome()) else GOES_ON)
        elif kind == "fen":
            fits = not any(wrong_fields(finding.case, theirs, *finding.said.split(" ", 1)))
        elif kind == "check":
            fits = bool(theirs.checkers()) != bool(ours.checkers())
        elif kind == "outcome":
            fits = bool(theirs.outcome()) != bool(ours.outcome())
    return {kind} if fits else set()


def _is_followed(reading: Misreading, finding: Finding) -> bool:
    """Whether the subject has most of the reading's errors, and not just some by chance."""
    errors = len(_misread(reading, finding.case)) if finding.kind == "moves" else 1
    return 2 * len(foretold(reading, finding)) > errors


def _misread(reading: Misreading, case: Case) -> set[str]:
    """The moves that are legal under only one of the rules and the reading."""
    with suppress(AnymoveError, IndexError):
        ours, theirs = (each.legal_moves() for each in _ends(reading, case))
        return {*map(str, ours)} ^ {*map(str, theirs)}
    return set()


def _ends(reading: Misreading, case: Case) -> tuple[Position, Position]:
    line = case.positions(reading.right)
    theirs = reading.of(line[0])
    for move in case.moves:
        theirs = theirs.play(move)
    return line[-1], theirs


def _verdict(position: Position, text: str, is_extra: bool) -> str:
    """It names the men without which the move would be the opposite."""
    if is_extra:
        cause = diagnose(position, Finding(case_of(position), "moves", extra=(text,)))[text]
        if cause.rule is Broken.THROUGH_A_MAN:
            return cause.explanation
    move, setup, culprits = parse_uci(text), position.setup(), []
    for square in sorted(setup.men.keys() - {*(move or ())}):
        men = {at: piece for at, piece in setup.men.items() if at != square}
        line = Case(setup).with_men(men).positions(position.rules)
        if line and (moves := line[0].legal_moves()) and (move in moves) == is_extra:
            culprits.append(square)
    verdict = f"{text} is {'illegal' if is_extra else 'legal'}"
    if 0 < len(culprits) <= _FEW_CULPRITS:
        return f"{verdict}, because of {men_named(position, culprits)}."
    return f"{verdict}."
