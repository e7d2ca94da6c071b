"""What every comparison offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding


class Comparison(ABC):
    """anymove on one side, and on the other python-chess or a subject, which is called `name`.

    `method` says how that is asked. `early_findings` were made while connecting to it.
    """

    name: str
    plays_chess960: bool
    method = ""
    notes: Sequence[str] = ()
    early_findings: Sequence[Finding] = ()
    # A subject that shows one move at a time needs positions that leave it no choice.
    sees_every_move = True

    @abstractmethod
    def examine(self, rules: Rules, case: Case) -> list[Finding]:
        """The differences along a case. Where the moves differ, it goes no further."""

    def examine_moves(self, rules: Rules, case: Case) -> list[Finding]:
        """Like `examine`, but it may overlook any other kind of difference, to save time."""
        return self.examine(rules, case)

    def survey(self, rules: Rules, case: Case, origins: int) -> list[Finding]:
        """The differences at the end of a case or a little beyond. Quick when there are none.

        It is enough to make the moves of the men on `origins`.
        """
        return self.examine(rules, case)

    def answer(self, rules: Rules, case: Case) -> object:
        """The set of moves, the count or the one move that the subject gives at the end of a case,
        right or wrong. Raises `SubjectError`."""
        raise NotImplementedError

    def name_moves(self, rules: Rules, finding: Finding) -> Finding:
        """The moves behind a wrong count, if they can be told."""
        return finding
