"""What an engine with a perft command and a script have in common."""

from typing import Protocol

from anymove.testing.case import Case
from anymove.testing.subjects.table import Counts, Layout, Table


class NodeCounter(Protocol):
    """`method` says how it is asked. Without `takes_moves`, a case must be a FEN alone."""

    name: str
    method: str
    layout: Layout
    plays_chess960: bool
    takes_moves: bool
    notes: list[str]

    def count(self, case: Case, depth: int, expected: Counts) -> Table:
        """Raises `SubjectError`. `expected` only tells how long to wait, and when to ask again."""

    def question(self, case: Case, depth: int) -> str:
        """What `count` asks, for a message."""
