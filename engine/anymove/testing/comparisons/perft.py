"""Comparing a subject's perft with anymove's, and following a wrong count down to its move."""

import time
from collections import Counter
from contextlib import suppress

from anymove.board.outcome import DRAW
from anymove.board.rng import Rng
from anymove.play.turns import is_wide
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, Stop
from anymove.testing.causes import Broken, Cause, explained
from anymove.testing.comparisons import unmake
from anymove.testing.comparisons.comparison import Comparison, Sight, declared_end
from anymove.testing.subjects.failures import CrashError, SubjectError, UnreadableError
from anymove.testing.subjects.perft_command import WANTED
from anymove.testing.subjects.perft_engine import Engine
from anymove.testing.subjects.perft_table import Counts, Table, counts_of
from anymove.testing.subjects.script import Script
from anymove.testing.subjects.spelling import missing_and_extra, respell

# A common fault spoils most counts of a table, and following them all would only repeat it.
_MOST_FOLLOWED = 3
_REPEAT_EVERY = 10
_SLOW_SECONDS = 1


class PerftComparison(Comparison):
    """`start` is a case on which the subject has answered at depth 2."""

    counts_deep = True

    def __init__(self, subject: Engine | Script, depth: int, rules: Rules, start: Case) -> None:
        self.name, self.method, self.notes = subject.name, subject.method, subject.notes
        self.plays_chess960 = subject.plays_chess960
        self.subject, self.sight = subject, Sight(lines=subject.takes_moves)
        self._crashes: Counter[object] = Counter()
        self._has_rows = subject.layout.column is not None
        self._shallowest = 1 if self._works_at_depth_one(start, start.positions(rules)[0]) else 2
        self._depth = max(depth, self._shallowest)
        self._surveyed = 0
        self._repeater = None
        self.waiter = subject if isinstance(subject, Script) else subject.client
        if isinstance(subject, Engine):
            self.client = subject.client
            depth = self._shallowest if is_wide(start.positions(rules)[0]) else 2
            self._repeater = subject if unmake.keeps_position(subject, rules, depth) else None

    def survey(self, rules: Rules, stop: Stop) -> list[Finding]:
        if self._depth == 2 and not stop.depth and is_wide(stop.position):
            # One move stands for all in the second ply.
            move = Rng(self._surveyed).choice(stop.position.legal_moves())
            asked = [(stop.case, 1), (stop.case.then(str(move)), 1)]
        else:
            depths = (stop.depth - 1, stop.depth) if stop.depth else [self._depth]
            asked = [(stop.case, depth) for depth in depths]
        # A slow subject is spared the last ply of a deep count.
        for case, depth in asked:
            began = time.monotonic()
            findings = self.follow(rules, case, depth)
            if findings or time.monotonic() - began > _SLOW_SECONDS:
                break
        if findings and self._is_costly(findings[0]):
            return findings
        self._surveyed += 1
        if findings or self._surveyed % _REPEAT_EVERY == 1:
            return self.repeat(rules, stop.case) + findings
        return findings

    def follow(self, rules: Rules, case: Case, depth: int) -> list[Finding]:
        """The differences that make a count at this depth wrong."""
        if not (line := case.positions(rules)):
            return []
        findings = self._descend(case, line, max(depth, self._shallowest))
        if not findings or self._is_costly(findings[0]):
            return findings
        return self._along(case, line[:-1]) or findings

    def examine(self, rules: Rules, case: Case) -> list[Finding]:
        if not (line := case.positions(rules)):
            return []
        findings = self._along(case, line)
        if findings or self._depth == self._shallowest == 1:
            return findings
        return self._compare(case, line, self._depth)[0]

    def recheck(self, rules: Rules, case: Case, like: Finding) -> list[Finding]:
        line = case.positions(rules)
        if like.kind == "unmake":
            return self.repeat(rules, case)
        if line and like.depth and like.depth > self._depth:
            return self._compare(case, line, like.depth)[0]
        return self._along(case, line) if like.kind == "moves" else self.examine(rules, case)

    def judge(self, case: Case, line: list[Position]) -> list[Finding]:
        return self._compare(case, line, self._shallowest)[0]

    def repeat(self, rules: Rules, case: Case) -> list[Finding]:
        if not (self._repeater and (line := case.positions(rules))):
            return []
        return unmake.repeat(self._repeater, case.end(line), line[-1], self._shallowest)

    def answer(self, rules: Rules, case: Case) -> object:
        line = case.positions(rules)
        table = self._table(case, line, self._shallowest, counts_of(line[-1], self._shallowest))
        return {move for move, _ in table.rows} if self._has_rows else table.total

    def nodes(self, case: Case, position: Position, depth: int, expected: int) -> int | None:
        """The subject's whole count, or None if it cannot be asked for that depth."""
        if depth == 1 < self._shallowest and self._has_rows:
            ours = counts_of(position, 2)
            table = self._table(case, [position], 2, ours)
            missing, extra = self._wrong_moves(case, [position], 2, table, ours)
            return len(ours) - len(missing) + len(extra)
        if depth < self._shallowest:
            return None
        # Only the moves and their sum are needed, so the first move stands in for the deep count.
        shares = counts_of(position, 1)
        for move in list(shares)[:1]:
            shares[move] += expected - len(shares)
        return self._table(case, [position], depth, shares).nodes()

    def _table(self, case: Case, line: list[Position], depth: int, expected: Counts) -> Table:
        """The subject's answer. Raises `UnreadableError` if it lacks what it should hold."""
        subject = self.subject
        case = case if subject.takes_moves else case.end(line)
        table = subject.count(case, depth, expected)
        moves = respell(line[-1], [move for move, _ in table.rows], expected)
        table.rows = [(move, row[1]) for move, row in zip(moves, table.rows, strict=True)]
        if self._has_rows:
            lacking = {move for move, count in expected.items() if count}.difference(moves)
            is_unread = bool(lacking) and subject.layout.leaves_doubt(table)
        else:
            is_unread = bool(expected) and table.total is None
        if is_unread:
            raise UnreadableError(subject.question(case, depth), table.lines, WANTED)
        return table

    def _works_at_depth_one(self, start: Case, position: Position) -> bool:
        """Perft takes a short cut at depth 1, where some print no rows and some crash."""
        expected = counts_of(position, 1)
        try:
            table = self.subject.count(start, 1, expected)
        except SubjectError as error:
            self.early_findings = [error.finding(start, 1)]
            self.notes.append("its perft fails at depth 1, so that was not used.")
            return False
        if self._has_rows:
            works = 2 * sum(count == 1 for _, count in table.rows) >= len(expected)
        else:
            works = len(expected) <= 2 * (table.total or 0) <= 4 * len(expected)
        if not works:
            self.notes.append("its perft answers otherwise at depth 1, so that was not used.")
        return works

    def _is_costly(self, finding: Finding) -> bool:
        """Looking into a hang costs the whole timeout, and into a known crash more restarts."""
        return finding.kind in ("hang", "declined") or self._crashes[finding.cause] > _MOST_FOLLOWED

    def _along(self, case: Case, line: list[Position]) -> list[Finding]:
        """A subject that lacks one of the case's moves cannot be judged beyond it."""
        for plies in range(len(line)):
            if findings := self._on_the_spot(case.first(plies), line[: plies + 1]):
                return findings
        return []

    def _on_the_spot(self, case: Case, line: list[Position]) -> list[Finding]:
        """What is wrong in the last position itself, and cannot lie a ply deeper."""
        return [f for f in self.judge(case, line) if f.kind == "moves" or self._shallowest == 1]

    def _descend(self, case: Case, line: list[Position], depth: int) -> list[Finding]:
        findings, suspects = self._compare(case, line, depth)
        self._crashes.update(each.cause for each in findings if each.kind == "crash")
        if not findings or depth == 1 or self._is_costly(findings[0]):
            return findings
        moves = [finding for finding in findings if finding.kind == "moves"]
        # A move that is illegal or unknown here explains a wrong total, and a crash deeper down.
        is_unexplained = not moves and (not self._has_rows or findings[0].kind != "count")
        if is_unexplained and self._shallowest < depth and (here := self._on_the_spot(case, line)):
            return here
        deeper: list[Finding] = []
        for move in suspects:
            further = case.then(move), [*line, line[-1].play(move)]
            if depth > self._shallowest:
                deeper += self._descend(*further, depth - 1)
            else:
                deeper += [f for f in self._compare(*further, depth)[0] if f.kind == "moves"]
            if len(deeper) >= _MOST_FOLLOWED:
                break
        return moves + deeper or findings

    def _compare(
        self, case: Case, line: list[Position], depth: int
    ) -> tuple[list[Finding], list[str]]:
        """What one answer shows, and the moves after which the cause may lie."""
        if self._is_open(case, line, 1):
            return [], []
        ours = counts_of(line[-1], depth)
        try:
            table = self._table(case, line, depth, ours)
        except SubjectError as error:
            is_deep = depth > 2 and isinstance(error, CrashError)
            return [error.finding(case, depth)], list(ours) if is_deep else []
        if not self._has_rows:
            if table.nodes() == sum(ours.values()) or self._is_open(case, line, depth):
                return [], []
            return [self._wrong_total(case, depth, table.nodes(), ours)], list(ours)
        missing, extra = self._wrong_moves(case, line, depth, table, ours)
        findings = [Finding(case, "moves", missing, extra)] if missing or extra else []
        theirs = dict.fromkeys(ours.keys() - missing, 0) | dict(table.rows)
        # One move for each size of error, since unlike errors are likelier to be unlike faults.
        wrong = {
            theirs[move] - count: move
            for move, count in ours.items()
            if depth > 1 and theirs.get(move, count) != count
            if not self._is_open(case.then(move), [*line, line[-1].play(move)], depth - 1)
        }
        if wrong and not findings:
            move = next(iter(wrong.values()))
            detail = f"at depth {depth} it counts {theirs[move]} after {move}, not {ours[move]}"
            findings = [_wrong_count(case, depth, detail, explained(Broken.RIGHT_MOVES))]
        elif not findings and depth > 1 and (total := table.nodes()) != (added := table.row_sum()):
            detail = f"its total at depth {depth} is {total}, but its rows add up to {added}"
            findings = [_wrong_count(case, depth, detail, explained(Broken.WRONG_TOTAL))]
        return findings, list(wrong.values())

    def _is_open(self, case: Case, line: list[Position], depth: int) -> bool:
        """Whether a count is open to choice, since a condition ends the game within it. After a
        draw a subject may list moves or not. After a win it may list the loser's, but no reply."""
        position = line[-1]
        if outcome := declared_end(position):
            with suppress(SubjectError):
                return outcome.result == DRAW or not self._table(case, line, 2, {}).nodes()
        moves = position.legal_moves() if depth > 1 and position.rules.conditions else ()
        return any(
            self._is_open(case.then(str(move)), [*line, position.play(move)], depth - 1)
            for move in moves
        )

    def _wrong_moves(
        self, case: Case, line: list[Position], depth: int, table: Table, ours: Counts
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """A row with the count 0 proves nothing: some leave it out, and some print one for each
        illegal move. Depth 1 settles it."""
        listed = [move for move, count in table.rows if count or move in ours]
        missing, extra = missing_and_extra(listed, ours)
        if depth == 1:
            return missing, extra
        if self._shallowest > 1:
            return tuple(move for move in missing if ours[move]), extra
        if missing or len(listed) < len(table.rows):
            shallow = self._compare(case, line, 1)[0]
            return (shallow[0].missing, shallow[0].extra) if shallow else ((), extra)
        return missing, extra

    def _wrong_total(self, case: Case, depth: int, total: int, ours: Counts) -> Finding:
        nodes, cause = sum(ours.values()), explained(Broken.RIGHT_MOVES)
        if depth == self._shallowest:
            explanation = f"The legal moves are {' '.join(ours)}." if ours else "No move is legal."
            cause = Cause(Broken.TOO_MANY if total > nodes else Broken.TOO_FEW, explanation)
        return _wrong_count(case, depth, f"at depth {depth} it counts {total}, not {nodes}", cause)


def _wrong_count(case: Case, depth: int, detail: str, cause: Cause) -> Finding:
    return Finding(case, "count", detail=detail, cause=cause, depth=depth)
