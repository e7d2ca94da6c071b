"""From a stream of findings to a short list of distinct faults."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from anymove.board.piece import PAWN
from anymove.rules.rules import Rules
from anymove.testing import diagnosis
from anymove.testing.case import COUNT, CRASH, HANG, MOVES, Case, Cause, Finding
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.diagnosis import diagnose, diagnose_shrunk
from anymove.testing.selection import letter_of, with_swaps
from anymove.testing.shrink import shrink
from anymove.testing.whole_causes import whole_cause

# Findings that look alike before shrinking may differ after it, so each look gets a few tries.
_TRIES_FOR_A_LOOK = 3
# A wrong move of the guilty piece itself is the clearest example, and worth a short wait.
_WAIT_FOR_DIRECT = 30


class Fault(NamedTuple):
    """`unshrunk` is the finding as it was made. `swaps` holds the slots that it was traced to."""

    finding: Finding
    cause: Cause
    unshrunk: Finding
    swaps: tuple[str, ...] = ()
    # The letter of a second piece to blame.
    accomplice: str = ""

    def identity(self) -> object:
        rule = self.cause.rule
        # All three come of one test for attacks.
        is_castling = rule in diagnosis.CASTLING_IN_DANGER
        return self.swaps or ("castling in danger" if is_castling else rule or self.cause.letter)

    def rank(self) -> tuple[bool, bool, int]:
        """Lower is a better example."""
        setup, moves = self.finding.case
        return self.finding.kind != MOVES, not self.cause.direct, len(setup.men) + len(moves)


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
        for look, move in self._looks_of(finding):
            if self._is_first(look, 1 if finding.kind == CRASH else _TRIES_FOR_A_LOOK):
                small = self._shrink(self.rules, finding, move)
                self._keep(self._explain(small, move)._replace(unshrunk=finding))

    def distinct(self) -> list[Fault]:
        if self.whole:
            return [self.whole]
        faults = sorted(self._faults.values(), key=Fault.rank)
        groups: dict[object, list[Fault]] = {}
        for fault in faults:
            if not any(_follows_from(fault, other) for other in faults):
                groups.setdefault(fault.identity(), []).append(fault)
        return [_best_of(group) for group in groups.values()]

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
        explanation = (own or causes or [finding.cause or Cause("")])[0].explanation
        return Fault(finding, Cause("", explanation, direct=bool(own)), finding, slots)

    def _looks_of(self, finding: Finding) -> Iterator[tuple[object, str | None]]:
        line = finding.case.positions(self.reference)
        if finding.kind != MOVES or not line:
            features = _features(finding, self.reference) if finding.kind == COUNT else None
            yield (finding.kind, finding.cause and finding.cause.rule, features), None
            return
        looks: dict[object, str] = {}
        for move in finding.missing + finding.extra:
            cause = diagnose(line[-1], move, is_missing := move in finding.missing)
            letter = cause.letter if not cause.rule else ""
            looks[is_missing, cause.rule, letter, cause.overlooked] = move
        yield from looks.items()

    def _shrink(self, rules: Rules, finding: Finding, move: str | None) -> Finding:
        def is_same(found: Finding) -> bool:
            if move:
                return move in (found.missing if move in finding.missing else found.extra)
            rules = [each.cause and each.cause.rule for each in (found, finding)]
            return found.kind == finding.kind and rules[0] == rules[1]

        def shows(case: Case) -> Finding | None:
            comparison = self._comparison
            examine = comparison.examine_moves if finding.kind == MOVES else comparison.examine
            return next(filter(is_same, examine(rules, case)), None)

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
            cause = finding.cause or Cause(finding.kind)
            if finding.kind == COUNT and finding.depth == 1:
                cause = cause._replace(rule=f"a count: {_features(finding, self.reference)}")
            return Fault(finding, cause, finding)

        def cause_of(each: str) -> Cause:
            return diagnose_shrunk(line, finding.case.moves, each, each in finding.missing)

        # Moves that are wrong for another reason belong to another report.
        cause = cause_of(move)
        missing, extra = (
            tuple(each for each in moves if _is_alike(cause_of(each), cause))
            for moves in (finding.missing, finding.extra)
        )
        shown = finding._replace(missing=missing, extra=extra, detail=cause.rule)
        return Fault(shown, cause_of((missing + extra)[0]), finding)

    def _keep(self, fault: Fault) -> None:
        key = fault.identity(), fault.cause.overlooked
        if key not in self._faults or fault.rank() < self._faults[key].rank():
            self._faults[key] = fault


def _best_of(group: list[Fault]) -> Fault:
    """If the king always overlooks the same attacker, that piece shares the blame."""
    best, overlooked = group[0], {letter for each in group for letter in each.cause.overlooked}
    rules = diagnosis.INTO_CHECK, *diagnosis.CASTLING_IN_DANGER
    if best.cause.rule in rules and len(overlooked) == 1:
        return best._replace(accomplice=overlooked.pop())
    return best


def _is_alike(one: Cause, other: Cause) -> bool:
    return (one.rule, one.letter) == (other.rule, other.letter)


def _features(finding: Finding, rules: Rules) -> str:
    """What a wrong count may be about, where no move can be named."""
    case = finding.case
    line = case.positions(rules)
    if case.setup.castling:
        return "castling"
    if case.setup.en_passant is not None or any(each.en_passant is not None for each in line):
        return "en passant"
    if any(move.promotion for position in line for move in position.legal_moves()):
        return "promotion"
    return "moves"


def _follows_from(fault: Fault, other: Fault) -> bool:
    """Whether one fault is only a further symptom of the other."""
    cause, root = fault.cause, other.cause
    if fault.identity() == other.identity():
        return False
    if fault.finding.kind == other.finding.kind == COUNT:
        return root.rule == "a count: moves"
    if other.finding.kind != MOVES:
        return False
    if fault.finding.kind == COUNT:
        return cause.rule.startswith("a count") or not root.rule or root.rule.endswith("wrongly")
    if not root.rule and not other.swaps:
        # A queen is usually built from the code for the rook and the bishop.
        is_queen = not cause.rule and cause.letter == "q" and root.letter in ("r", "b")
        is_pawns = root.letter == PAWN and cause.rule == "promotion" and _is_capture(other)
        is_own = cause.letter == root.letter and bool(
            fault.finding.missing and other.finding.missing
        )
        return root.letter in cause.overlooked or is_queen or is_pawns or is_own
    if root.rule == diagnosis.THROUGH_A_MAN:
        return cause.direct is False or cause.rule.startswith(("an answer", "a move along"))
    if root.rule == diagnosis.INTO_CHECK:
        return bool(cause.overlooked & root.overlooked)
    if cause.rule.startswith(("an answer to check", "a move along a pin")):
        # A move that it never has is also missing where nothing else would do.
        is_lacking = root.rule in ("promotion", "en passant is missing", "a capture is missing")
        return is_lacking and root.letter == cause.letter
    if cause.rule == diagnosis.EN_PASSANT_EVASION:
        # Either it has no en passant, or it tests for check with the victim still on the board.
        return root.rule.startswith("en passant") and root.rule != "en passant without the right"
    if root.rule == diagnosis.IGNORES_CHECK:
        return cause.rule in (diagnosis.DOUBLE_CHECK, diagnosis.EN_PASSANT_IN_CHECK)
    return root.rule == diagnosis.PIN and cause.rule == diagnosis.EN_PASSANT_IN_CHECK


def _is_capture(fault: Fault) -> bool:
    return any(move[0] != move[2] for move in fault.finding.missing + fault.finding.extra)
