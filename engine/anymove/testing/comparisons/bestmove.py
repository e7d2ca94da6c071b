"""The weaker test for an engine with no perft: whether the move that it plays is legal."""

import time
from collections.abc import Collection

from anymove.board.errors import quote
from anymove.notation.dialects import USI
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Finding
from anymove.testing.comparisons.comparison import Comparison, Sight
from anymove.testing.subjects.failures import (
    DeclinedError,
    HangError,
    SubjectError,
    UnreadableError,
)
from anymove.testing.subjects.spelling import MOVE, respell, uci_of
from anymove.testing.subjects.uci_client import UciClient

_SEARCHES = "go depth 1", "go movetime 20", "go wtime 500 btime 500"
_NO_MOVE = "0000", "(none)", "none", "null", "(null)", "resign"
_SECONDS_BEFORE_STOP = 1


class NoSearchError(Exception):
    """An engine gives no move even at the start."""


class BestMoveComparison(Comparison):
    sight = Sight(moves=False)

    def __init__(self, client: UciClient, start: Case, patience: float | None = None) -> None:
        """`patience` is the seconds to wait for a first move."""
        self.name = client.name
        self.plays_chess960 = client.plays_chess960
        self.client = self.waiter = self._client = client
        for search in _SEARCHES:
            self._search = search
            try:
                if self._ask(start, patience or client.timeout, may_stop=False):
                    break
                problem = "gave no move"
            except SubjectError as error:
                problem = "gave no move" if isinstance(error, HangError) else str(error)
        else:
            raise NoSearchError(f'asked to "go" in the start position, it {problem}')
        self.method = f"It answers no perft command, so it was asked to {quote(self._search)}."
        self.notes = [
            "this is the weaker test. It sees only the one move that the engine plays, so most "
            "faults can hide. Add a perft command, or name yours with --perft-command."
        ]

    def examine(self, rules: Rules, case: Case) -> list[Finding]:
        return self.judge(case, case.positions(rules))

    def judge(self, case: Case, line: list[Position]) -> list[Finding]:
        # No GUI asks for a move once the game is over.
        if not line or line[-1].outcome() or line[-1].claim():
            return []
        legal = sorted(map(str, line[-1].legal_moves()))
        try:
            played = self._ask(case, self._client.timeout, legal)
        except SubjectError as error:
            return [error.finding(case)]
        if played is None:
            return [Finding(case, "moves", missing=tuple(legal))]
        (played,) = respell(line[-1], [played], legal)
        return [] if played in legal else [Finding(case, "moves", extra=(played,))]

    def answer(self, rules: Rules, case: Case) -> object:
        return self._ask(case, self._client.timeout)

    def _ask(
        self, case: Case, timeout: float, legal: Collection[str] = (), may_stop: bool = True
    ) -> str | None:
        client = self._client
        client.start()
        if not case.is_game:  # What it remembers of other positions could not be reproduced.
            client.new_game()
        client.set_up(case)
        client.send(self._search)
        began = time.monotonic()
        deadlines = [began + min(_SECONDS_BEFORE_STOP, timeout / 2), began + timeout]
        for deadline in deadlines:
            while (line := client.read(deadline)) is not None:
                if "bestmove" in (words := line.split())[:4]:  # It may follow a prompt.
                    return self._read(case, line, words[words.index("bestmove") + 1 :], legal)
            if may_stop:
                client.send("stop")
        raise client.give_up()

    def _read(self, case: Case, line: str, words: list[str], legal: Collection[str]) -> str | None:
        if words[:1] == ["resign"] and self._client.spelling.dialect is USI:
            raise DeclinedError("by resigning")  # USI allows that in any position.
        if not words or words[0].lower() in _NO_MOVE:
            return None
        if match := MOVE.fullmatch(words[0]):
            # Some write "no move" as a1a1, but a pass or a promotion in place looks the same.
            stays = match["origin"] and match["origin"] == match["destination"]
            return None if stays and uci_of(match) not in legal else uci_of(match)
        question = f"{quote(self._search)} in the position {case}"
        raise UnreadableError(question, [line], 'UCI asks for a line such as "bestmove e2e4".')
