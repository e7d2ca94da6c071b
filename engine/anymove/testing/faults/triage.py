"""From a stream of findings to a short list of distinct faults."""

from collections import Counter
from collections.abc import Callable, Iterator

from anymove.conditions.misreadings import Misreading, combined, misreadings_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, Stop, invitations
from anymove.testing.causes import Broken, Cause, MoveKind, explained
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.comparisons.games import GameComparison
from anymove.testing.comparisons.totals import name_moves
from anymove.testing.faults.blame import Blame, foretold
from anymove.testing.faults.capacity import full_list
from anymove.testing.faults.diagnosis import diagnose, has_no_move, made_wrongly
from anymove.testing.faults.shrink import shrink
from anymove.testing.faults.symptoms import Fault, distinct
from anymove.testing.faults.whole_causes import whole_cause, work_around
from anymove.testing.swaps import letter_of, with_swaps

# A finding's "look" is its cause as diagnosed before shrinking. Findings of one look may turn out
# to differ, so a few of each are shrunk.
_TRIES_FOR_A_LOOK = 3
# A wrong move of the guilty piece itself is the clearest example, and worth a short wait.
_WAIT_FOR_DIRECT = 30
_VARIED = "moves", "count", "fen", "result", "unmake"
_NO_RIGHT = Broken.CASTLING_RIGHT, Broken.EN_PASSANT_RIGHT
_KEY_PARTS = {
    MoveKind.CASTLING: "the castling rights",
    MoveKind.EN_PASSANT: "the en passant square",
    MoveKind.PROMOTION: "the piece that a pawn has become",
}


class Faults:
    """`rules` are the ones to go on with: a generator that is found to move wrongly is taken out,
    so that it neither repeats its fault nor hides another. `reference` says what is valid, and is
    never the side under test. Once there is a `whole` fault, no other can be told from it."""

    def __init__(
        self, rules: Rules, comparison: Comparison, has_subject: bool, has_time: Callable[[], bool]
    ) -> None:
        self.rules = self._selected = rules
        self.comparison = comparison
        self._has_subject = has_subject
        self._has_time = has_time
        self._swaps = tuple(rules.swaps)
        self._looks: Counter[object] = Counter()
        self._faults: dict[object, Fault] = {}
        self.blame = Blame()
        self.whole: Fault | None = None
        self.games: GameComparison | None = None
        self.reference = rules if has_subject else with_swaps(rules, ())

    def take(self, survey: Callable[[], list[Finding]]) -> list[Finding]:
        """Consider the findings of a survey. If a whole fault has spoilt them, it is made again."""
        findings = survey()
        is_suspect = self._has_subject and any(each.kind in ("moves", "count") for each in findings)
        if is_suspect and self._is_first("whole", 1) and self._has_whole_cause():
            self.games = None
            findings = findings if self.whole else survey()
        rules = self.rules
        for finding in findings:
            if self.rules is rules:  # The rest were made with a generator that is now taken out.
                self._consider(finding)
        return findings

    def _consider(self, finding: Finding) -> None:
        is_of_moves = finding.kind not in ("game", "unmake")
        if self.whole or finding.kind == "declined":
            return
        if self._swaps and is_of_moves and self._trace_to_swap(finding):
            return
        finding = self._marked(finding)
        for look, move in self._looks_of(finding):
            if self._is_first(look, _TRIES_FOR_A_LOOK if finding.kind in _VARIED else 1):
                small = self._shrink(self.rules, finding, move)
                if finding.kind == "unmake" and self._has_no_right(small.case):
                    return
                if small.kind == "count" and (wrong := self._wrong_move_under(small)):
                    self._consider(wrong)
                    return
                small = self._marked(small)
                fault = self._explain(small, None if small.cause else move)
                fault = fault._replace(unshrunk=finding)
                self.whole = fault if finding.kind == "unmake" else None
                fault = self._blame_rule(fault, small, move)
                if fault.cause.reading and fault.cause.reading not in self._readings():
                    self._looks[look] -= 1  # Another rule may be behind the next of this look.
                self._keep(fault)

    def _wrong_move_under(self, count: Finding) -> Finding | None:
        """Taking back an illegal move may spoil other rows, which hide it until they are gone."""
        if count.depth != 2:
            return None
        return next((each for each in self._survey(count.case) if each.kind == "moves"), None)

    def _survey(self, case: Case) -> list[Finding]:
        return self.comparison.survey(self.rules, Stop(case, case.positions(self.reference)[-1]))

    def _blame_rule(self, fault: Fault, small: Finding, move: str | None) -> Fault:
        small = fault.finding if small.kind == "count" else small  # It may have its moves by now.
        for end in small.case.positions(self.rules)[-1:] if self._has_subject else ():
            if found := self.blame.rule_of(self.comparison, small, end, move, fault.cause):
                return fault._replace(finding=found, cause=found.cause or fault.cause)
        return fault

    def _readings(self) -> list[Misreading]:
        """Those that the subject has been found to follow."""
        return [*dict.fromkeys(filter(None, (f.cause.reading for f in self._faults.values())))]

    def _has_no_right(self, case: Case) -> bool:
        """Whether the subject castles or takes in passing where it may not. Even a sound unmake
        then puts back a rook or a pawn that was never there."""
        return any(
            cause.rule in _NO_RIGHT
            for finding in self._survey(case)
            for cause in diagnose(finding.case.positions(self.reference)[-1], finding).values()
        )

    def _has_whole_cause(self) -> bool:
        if not (whole := whole_cause(self.rules, self.comparison)):
            return False
        wrong = {*whole.missing, *whole.extra}
        if wrong and any(foretold(each, whole) == wrong for each in misreadings_of(self.rules)):
            return False  # As where drops go anywhere, and so are the same for both sides.
        way_round = work_around(self.rules, self.comparison, whole)
        self.comparison, whole = way_round or (self.comparison, whole)
        assert whole.cause
        self._keep(fault := Fault(whole, whole.cause, whole))
        self.whole = None if way_round else fault
        return True

    def distinct(self) -> list[Fault]:
        return [self.whole] if self.whole else distinct(self.reference, self._faults.values())

    def _marked(self, finding: Finding) -> Finding:
        """Having no move at all is one fault, and not one for each piece."""
        line = finding.case.positions(self.reference) if finding.missing else []
        is_bare = self._has_subject and finding.kind == "moves" and not finding.extra
        if is_bare and line and has_no_move(line[-1], finding.missing):
            return finding.blamed_on(explained(Broken.NO_MOVE))
        return finding

    def _is_first(self, look: object, times: int) -> bool:
        self._looks[look] += 1
        return self._looks[look] <= times

    def _trace_to_swap(self, finding: Finding) -> bool:
        """Put each swap alone among standard pieces: the guilty one still shows a difference.
        False if none does, so that the finding is treated like any other."""
        on_board = {piece.letter for piece in finding.case.setup.men.values()}
        present = frozenset(s for s in self._swaps if letter_of(self.rules, s) in on_board)
        look = finding.kind, present
        if finding.kind != "moves" and not self._is_first(look, _TRIES_FOR_A_LOOK):
            return True
        plain = with_swaps(self._selected, ())
        if finding.kind == "hang" or self.comparison.examine(plain, finding.case):
            return False
        for slots in [*((slot,) for slot in self._swaps), self._swaps]:
            rules = with_swaps(self._selected, slots)
            alone = self.comparison.examine(rules, finding.case)
            if alone and alone[0].kind == finding.kind:
                fault = self._blame_swaps(self._shrink(rules, alone[0], None), slots)
                self._keep(fault._replace(unshrunk=alone[0]))
                has_waited = not self._is_first(slots, _WAIT_FOR_DIRECT)
                if finding.kind == "moves" and (fault.cause.direct or has_waited):
                    self._swaps = tuple(slot for slot in self._swaps if slot not in slots)
                    self.rules = with_swaps(self._selected, self._swaps)
                return True
        return False

    def _blame_swaps(self, finding: Finding, slots: tuple[str, ...]) -> Fault:
        """Each wrong move is explained by the rules of the side that is taken to be right."""
        rules = with_swaps(self._selected, slots) if self._has_subject else self.reference
        letters = [letter_of(rules, slot) for slot in slots]
        line = finding.case.positions(rules)
        causes = [*diagnose(line[-1], finding).values()] if line else []
        own = [cause for cause in causes if cause.letter in letters and cause.direct]
        explanation = (own or causes or [finding.cause or Cause(Broken.PIECE)])[0].explanation
        return Fault(finding, Cause(Broken.PIECE, explanation, direct=bool(own)), finding, slots)

    def _looks_of(self, finding: Finding) -> Iterator[tuple[object, str | None]]:
        line, readings = finding.case.positions(self.reference), self._readings()
        known = foretold(combined(*readings), finding) if readings else set()
        if finding.kind != "moves" or finding.cause or not line:
            features = _features(finding, self.reference) if finding.kind == "count" else None
            identity = finding.cause and finding.cause.identity
            yield (finding.kind, identity, features, bool(known)), None
            return
        looks: dict[object, str] = {}
        missing = set(finding.missing)
        for move, cause in diagnose(line[-1], finding).items():
            looks[move in missing, move in known or (cause.identity, cause.overlooked)] = move
        yield from looks.items()

    def _shrink(self, rules: Rules, finding: Finding, move: str | None) -> Finding:
        def is_same(found: Finding) -> bool:
            if move:
                return move in (found.missing if move in finding.missing else found.extra)
            rules = [each.cause and each.cause.identity for each in (found, finding)]
            return found.kind == finding.kind and (rules[0] == rules[1] or found.kind == "unmake")

        def shows(case: Case) -> Finding | None:
            judge = self.games if self.games and finding.kind == "game" else self.comparison
            found = judge.recheck(rules, case, finding)
            return next(filter(is_same, map(self._marked, found) if finding.cause else found), None)

        if finding.case.is_game and finding.kind == "game":  # It is the shortest already.
            return finding
        if finding.kind == "hang":
            self.comparison.hurry(self.reference)
        small = shrink(self.reference, finding, shows, self._has_time)
        return small._replace(detail=finding.detail) if finding.kind == "hang" else small

    def _explain(self, finding: Finding, move: str | None) -> Fault:
        line = finding.case.positions(self.reference)
        if finding.kind == "count" and line:
            finding = name_moves(self.comparison, finding, line[-1])
            move = next(iter(finding.missing + finding.extra), None)
        is_blamed = bool(line) and self._is_move_to_blame(finding, move, line)
        if not (move and line):
            return self._explain_unnamed(finding, line if is_blamed else [])
        is_fen = not finding.case.moves
        if is_fen and (full := full_list(self.comparison, finding, line[-1])):
            return Fault(finding._replace(detail=full.title), full, finding)

        causes = diagnose(line[-1], finding)
        if is_blamed:
            made = {c: made_wrongly(line, finding.case.moves[0], c) for c in {*causes.values()}}
            causes = {each: made[cause] for each, cause in causes.items()}
        # Moves that are wrong for another reason belong to another report.
        cause = causes[move]
        missing, extra = (
            tuple(each for each in moves if _is_alike(causes[each], cause))
            for moves in (finding.missing, finding.extra)
        )
        shown = finding._replace(missing=missing, extra=extra, detail=cause.title)
        cause = causes[(missing + extra)[0]]
        if is_fen and cause.rule in _NO_RIGHT and self.comparison.client:
            hint = "Does reading a FEN clear the rights of the position before?"
            cause = cause._replace(explanation=f"{cause.explanation} {hint}")
        return Fault(shown, cause, finding)

    def _is_move_to_blame(self, finding: Finding, move: str | None, line: list[Position]) -> bool:
        """Whether the subject errs only after the moves, and not in the FEN that they lead to.
        Shrinking drops needless moves, but its time may have run out."""
        is_count = (finding.kind, finding.depth) == ("count", 1)
        if not finding.case.moves or not (finding.kind == "moves" or is_count):
            return False
        move = move or next(iter(finding.missing), None)
        last = finding.case.end(line)
        again = self.comparison.recheck(self.rules, last, Finding(last, "moves"))
        return not any(each.kind == "count" or move in each.missing + each.extra for each in again)

    def _explain_unnamed(self, finding: Finding, line: list[Position]) -> Fault:
        """`line` is given if its first move is to blame."""
        cause = finding.cause or Cause(Broken.OTHER, topic=finding.kind)
        if line:
            cause = made_wrongly(line, finding.case.moves[0], cause)
            finding = finding._replace(detail=f"{cause.title}: {finding.detail}")
        elif finding.kind == "count" and finding.depth == 1:
            topic = _features(finding, self.reference)
            cause = cause._replace(rule=Broken.UNNAMED_COUNT, topic=topic)
        elif cause.rule is Broken.RIGHT_MOVES and (finding.depth or 0) > 2:
            lack = _KEY_PARTS.get(_features(finding, self.reference), "the depth")
            cause = cause._replace(explanation=f"{cause.explanation} Does its key hold {lack}?")
        return Fault(finding, cause, finding)

    def _keep(self, fault: Fault) -> None:
        key = fault.identity(), fault.cause.overlooked, fault.cause.reading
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
    if case.setup.en_passant is not None or any(
        each.en_passant is not None or invitations(each) for each in line
    ):
        return MoveKind.EN_PASSANT
    if any(move.promotion for position in line for move in position.legal_moves()):
        return MoveKind.PROMOTION
    return MoveKind.ORDINARY
