"""The answer of a function or a pipe: the legal moves, perhaps with the FEN after each."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from anymove.testing.subjects.move_text import MOVE, uci_of


class MoveList(NamedTuple):
    """`fens` is empty, or has an entry for each of `moves`."""

    moves: list[str]
    fens: list[str]


class MoveLister(Protocol):
    name: str

    def ask(self, fen: str) -> MoveList:
        """Raises `SubjectError` or `UnreadableError`."""


def read_move_list(answer: object) -> MoveList | None:
    """None unless it is moves, as text between spaces, in a collection or as a mapping's keys."""
    items = answer.split() if isinstance(answer, str) else answer
    if not isinstance(items, Iterable):
        return None
    moves = []
    for item in items:
        if not (match := MOVE.fullmatch(str(item).strip())):
            return None
        moves.append(uci_of(match))
    return MoveList(moves, list(map(str, items.values())) if isinstance(items, Mapping) else [])
