"""What every comparison offers."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from anymove.board.errors import PositionError
from anymove.board.outcome import Outcome
from anymove.conditions.misreadings import Aspect
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding, Stop, case_of
from anymove.testing.subjects.failures import SubjectError
from anymove.testing.subjects.uci_client import UciClient

_LEAST_SECONDS = 0.2
_USUAL_ENDS = "checkmate", "stalemate", "insufficient-material"


class Waiter(Protocol):
    """What waits for a subject's answers."""

    timeout: float


class Sight(NamedTuple):
    """What a subject shows: all its `moves`, also after `lines` of them, `fens` and `results`."""

    moves: bool = True
    lines: bool = True
    fens: bool = False
    results: bool = False

    def shows(self, aspects: Aspect) -> bool:
        ways = self.moves, self.moves and (self.lines or self.fens), self.results
        return any(is_seen and each in aspects for each, is_seen in zip(Aspect, ways, strict=True))


class Comparison(ABC):
    """anymove on one side, and on the other python-chess or a subject, which is called `name`.

    `method` says how that is asked. `early_findings` were made while connecting to it.
    """

    name: str
    plays_chess960: bool
    method = ""
    notes: list[str]
    early_findings: Sequence[Finding] = ()
    sight = Sight()
    counts_deep = False
    # The conversation, if the subject is an engine.
    client: UciClient | None = None
    waiter: Waiter | None = None

    @abstractmethod
    def examine(self, rules: Rules, case: Case) -> list[Finding]:
        """The differences along a case. Where the moves differ, it goes no further."""

    def recheck(self, rules: Rules, case: Case, like: Finding) -> list[Finding]:
        """Like `examine`, but it need only find the kind of difference that was found before."""
        return self.examine(rules, case)

    def survey(self, rules: Rules, stop: Stop) -> list[Finding]:
        """The differences at the end of a case or a little beyond. Quick when there are none.

        It is enough to make the moves of the men on the stop's `origins`.
        """
        return self.examine(rules, stop.case)

    def judge(self, case: Case, line: list[Position]) -> list[Finding]:
        """The differences in an engine's one answer about the end of a case."""
        raise NotImplementedError

    def hurry(self, rules: Rules) -> None:
        """After a hang, wait only a few times as long as it takes to start again and answer."""
        if self.waiter:
            began = time.monotonic()
            with suppress(SubjectError, PositionError):
                self.answer(rules, case_of(rules.position()))
            patience = _LEAST_SECONDS + 3 * (time.monotonic() - began)
            self.waiter.timeout = min(self.waiter.timeout, patience)

    def answer(self, rules: Rules, case: Case) -> object:
        """The set of moves, the count or the one move that the subject gives at the end of a case,
        right or wrong. Raises `SubjectError`."""
        raise NotImplementedError


def declared_end(position: Position) -> Outcome | None:
    """How a condition has ended the game, if one has. We then have no moves, but after a draw other
    programs may go on listing them, as all do after a draw by material or the clock."""
    is_over = position.rules.conditions and not position.legal_moves()
    outcome = position.outcome() if is_over else None
    return outcome if outcome and outcome.termination not in _USUAL_ENDS else None
