"""A file of published perft counts, run on another engine."""

from collections.abc import Generator, Iterable
from contextlib import ExitStack
from functools import partial

from anymove.board.errors import OptionError
from anymove.books.entry import Record
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, case_as_written
from anymove.testing.comparisons.perft import PerftComparison
from anymove.testing.options import Options
from anymove.testing.run import Run
from anymove.testing.subjects.failures import SubjectError

# One fault fails many lines, and following each down would only find it again.
_MOST_FOLLOWED = 10


class EngineSuite:
    """`cleanup` ends the engine."""

    def __init__(self, rules: Rules, options: Options, cleanup: ExitStack) -> None:
        self._rules = rules
        self._run = Run(rules, options, cleanup)
        comparison = self._run.faults.comparison
        if not isinstance(comparison, PerftComparison):
            raise OptionError(
                f"{comparison.name} answers none of the usual perft commands; if it has another, "
                "name that with --perft-command"
            )
        self._comparison = comparison
        self._followed = 0

    def run(self, records: Iterable[Record]) -> Generator[tuple[Record, str | None], None, None]:
        """Each record, with what is wrong with the engine's first wrong count."""
        for record in records:
            yield record, self._complaint(record)

    def conclusions(self) -> list[str]:
        """The faults that the wrong counts were followed down to, and how the engine was asked."""
        report = self._run.report()
        return [*report.findings(), f"Asked {self._comparison.name}. {report.method}"]

    def _complaint(self, record: Record) -> str | None:
        case, comparison = case_as_written(record.position, record.setup), self._comparison
        if case.setup.chess960 and not comparison.plays_chess960:
            lack = f"{comparison.name} does not declare UCI_Chess960"
            raise OptionError(f"{record.line.place}: {lack}, which this position needs")
        for depth, expected in record.counts.items():
            try:
                count = comparison.nodes(case, record.position, depth, expected)
                if count in (expected, None):
                    continue
                complaint = f"depth {depth} gives {count}, expected {expected}"
            except SubjectError as error:
                complaint = f"at depth {depth} the engine {error.how}"
            if self._followed < _MOST_FOLLOWED and self._can_follow():
                self._followed += 1
                findings = self._run.faults.take(partial(self._follow, case, depth))
                if not findings and self._can_follow():
                    complaint += "; asked again, it agrees with anymove, so the file may be wrong"
            return complaint
        return None

    def _can_follow(self) -> bool:
        """Not after a fault that spoils every count."""
        return self._run.faults.comparison is self._comparison and not self._run.faults.whole

    def _follow(self, case: Case, depth: int) -> list[Finding]:
        if not self._can_follow():
            return []
        findings = self._comparison.follow(self._rules, case, depth)
        return self._comparison.repeat(self._rules, case) + findings
