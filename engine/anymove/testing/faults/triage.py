"""From a stream of findings to a short list of distinct faults."""

from collections import Counter
from collections.abc import Callable, Iterator

from anymove.rules.rules import Rules
from anymove.testing.case import COUNT, CRASH, HANG, MOVES, Case, Finding
from anymove.testing.causes import Broken, Cause, MoveKind
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.faults.diagnosis import NO_MOVE, diagnose, diagnose_shrunk, has_no_move
from anymove.testing.faults.shrink import shrink
from anymove.testing.faults.symptoms import Fault, distinct
from anymove.testing.faults.whole_causes import whole_cause
from anymove.testing.swaps import letter_of, with_swaps

# Findings that look alike before shrinking may differ after it, so each look gets a few tries.
_TRIES_FOR_A_LOOK = 3
# A wrong move of the guilty piece itself is the clearest example, and worth a short wait.
_WAIT_FOR_DIRECT = 30


class Faults:
    """`rules` are the ones to go on with: a generator that is found to move wrongly is taken out,
    so that it neither repeats its fault nor hides another. `reference` says what is valid, and is
    never the side under test. Once there is a `whole` fault, no other can be told from it."""

    def __init__(
        self, rules: Rules, comparison: Comparison, has_subject: bool, has_time: Callable[[], bool]
    ) -> None:
        self.rules = self._selected = rules
        self._comparison = comparison
        self._has_subject = has_subject
        self._has_time = has_time
        self._narrowed: dict[tuple[str, ...], Rules] = {}
        self._swaps = tuple(rules.swaps)
        self._looks: Counter[object] = Counter()
        self._faults: dict[object, Fault] = {}
        self.whole: Fault | None = None
        self.reference = rules if has_subject or not self._swaps else self._with_only()

    def consider(self, finding: Finding) -> None:
        if self.whole or (self._swaps and self._trace_to_swap(finding)):
            return
        if self._has_subject and finding.kind in (MOVES, COUNT) and self._is_first("whole", 1):
            whole = whole_cause(self.rules, self._comparison)
            if whole and whole.cause:
                self.whole = Fault(whole, whole.cause, whole)
                return
        finding = self._marked(finding)
        for look, move in self._looks_of(finding):
            if self._is_first(look, 1 if finding.kind == CRASH else _TRIES_FOR_A_LOOK):
                small = self._shrink(self.rules, finding, move)
                self._keep(self._explain(small, move)._replace(unshrunk=finding))

    def distinct(self) -> list[Fault]:
        return [self.whole] if self.whole else distinct(self._faults.values())

    def _marked(self, finding: Finding) -> Finding:
        """Having no move at all is one fault, and not one for each piece."""
        line = finding.case.positions(self.reference) if finding.missing else []
        if self._has_subject and line and has_no_move(line[-1], finding.missing):
            return finding._replace(cause=NO_MOVE, detail=NO_MOVE.title)
        return finding

    def _is_first(self, look: object, times: int) -> bool:
        self._looks[look] += 1
        return self._looks[look] <= times

    def _with_only(self, *slots: str) -> Rules:
        if slots not in self._narrowed:
            self._narrowed[slots] = with_swaps(self._selected, slots)
        return self._narrowed[slots]

    def _trace_to_swap(self, finding: Finding) -> bool:
        """Put each swap alone among standard pieces: the guilty one still shows a difference."""
        on_board = {piece.letter for piece in finding.case.setup.men.values()}
        present = frozenset(s for s in self._swaps if letter_of(self.rules, s) in on_board)
        if finding.kind != MOVES and not self._is_first((finding.kind, present), _TRIES_FOR_A_LOOK):
            return True
        if finding.kind == HANG or self._comparison.examine(self._with_only(), finding.case):
            return False
        for slots in [*((slot,) for slot in self._swaps), self._swaps]:
            rules = self._with_only(*slots)
            alone = self._comparison.examine(rules, finding.case)
            if alone and alone[0].kind == finding.kind:
                fault = self._blame_swaps(self._shrink(rules, alone[0], None), slots)
                self._keep(fault._replace(unshrunk=alone[0]))
                has_waited = not self._is_first(slots, _WAIT_FOR_DIRECT)
                if finding.kind == MOVES and (fault.cause.direct or has_waited):
                    self._swaps = tuple(slot for slot in self._swaps if slot not in slots)
                    self.rules = self._with_only(*self._swaps)
                break
        return True

    def _blame_swaps(self, finding: Finding, slots: tuple[str, ...]) -> Fault:
        """Each wrong move is explained by the rules of the side that is taken to be right."""
        rules = self._with_only(*slots) if self._has_subject else self.reference
        letters = [letter_of(rules, slot) for slot in slots]
        causes = [
            diagnose(line[-1], move, move in finding.missing)
            for line in [finding.case.positions(rules)]
            for move in (finding.missing + finding.extra if line else ())
        ]
        own = [cause for cause in causes if cause.letter in letters and cause.direct]
        explanation = (own or causes or [finding.cause or Cause(Broken.PIECE)])[0].explanation
        return Fault(finding, Cause(Broken.PIECE, explanation, direct=bool(own)), finding, slots)

    def _looks_of(self, finding: Finding) -> Iterator[tuple[object, str | None]]:
        line = finding.case.positions(self.reference)
        if finding.kind != MOVES or finding.cause or not line:
            features = _features(finding, self.reference) if finding.kind == COUNT else None
            yield (finding.kind, finding.cause and finding.cause.identity, features), None
            return
        looks: dict[object, str] = {}
        for move in finding.missing + finding.extra:
            cause = diagnose(line[-1], move, is_missing := move in finding.missing)
            looks[is_missing, cause.identity, cause.overlooked] = move
        yield from looks.items()

    def _shrink(self, rules: Rules, finding: Finding, move: str | None) -> Finding:
        def is_same(found: Finding) -> bool:
            if move:
                return move in (found.missing if move in finding.missing else found.extra)
            rules = [each.cause and each.cause.identity for each in (found, finding)]
            return found.kind == finding.kind and rules[0] == rules[1]

        def shows(case: Case) -> Finding | None:
            comparison = self._comparison
            examine = comparison.examine_moves if finding.kind == MOVES else comparison.examine
            found = examine(rules, case)
            return next(filter(is_same, map(self._marked, found) if finding.cause else found), None)

        # Each try at a hang would cost the whole time limit.
        if finding.kind == HANG:
            return finding
        return shrink(self.reference, finding, shows, self._has_time)

    def _explain(self, finding: Finding, move: str | None) -> Fault:
        line = finding.case.positions(self.reference)
        if finding.kind == COUNT:
            finding = self._comparison.name_moves(self.rules, finding)
            move = next(iter(finding.missing + finding.extra), None)
        if not (move and line):
            cause = finding.cause or Cause(Broken.OTHER, topic=finding.kind)
            if finding.kind == COUNT and finding.depth == 1:
                cause = cause._replace(
                    rule=Broken.UNNAMED_COUNT, topic=_features(finding, self.reference)
                )
            return Fault(finding, cause, finding)

        # Moves can be left that are not to blame, as when the time for shrinking ran out.
        played, last = finding.case.moves, finding.case.after(len(line) - 1, line)
        again = self._comparison.examine_moves(self.rules, last) if played else []
        if any(each.kind == COUNT or move in each.missing + each.extra for each in again):
            played = ()

        def cause_of(each: str) -> Cause:
            return diagnose_shrunk(line, played, each, each in finding.missing)

        # Moves that are wrong for another reason belong to another report.
        cause = cause_of(move)
        missing, extra = (
            tuple(each for each in moves if _is_alike(cause_of(each), cause))
            for moves in (finding.missing, finding.extra)
        )
        shown = finding._replace(missing=missing, extra=extra, detail=cause.title)
        return Fault(shown, cause_of((missing + extra)[0]), finding)

    def _keep(self, fault: Fault) -> None:
        key = fault.identity(), fault.cause.overlooked
        if key not in self._faults or fault.rank() < self._faults[key].rank():
            self._faults[key] = fault


def _is_alike(one: Cause, other: Cause) -> bool:
    return (one.title, one.letter) == (other.title, other.letter)


def _features(finding: Finding, rules: Rules) -> MoveKind:
    """What a wrong count may be about, where no move can be named."""
    case = finding.case
    line = case.positions(rules)
    if case.setup.castling:
        return MoveKind.CASTLING
    if case.setup.en_passant is not None or any(each.en_passant is not None for each in line):
        return MoveKind.EN_PASSANT
    if any(move.promotion for position in line for move in position.legal_moves()):
        return MoveKind.PROMOTION
    return MoveKind.ORDINARY
