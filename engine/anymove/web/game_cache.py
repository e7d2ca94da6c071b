"""The latest position of recent games under one set of rules, to save replaying them."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache, partial

from anymove.board.errors import MoveError
from anymove.host.position_generators import load_generator
from anymove.rules.position import Position
from anymove.rules.rules import Rules

REMEMBERED_GAMES = 64


class GameCache:
    """A game is its start and its moves. The positions reached carry their past, for repetition.

    `warnings` are those that were given as the rules loaded.
    """

    def __init__(self, rules: Rules, warnings: Sequence[str] = ()) -> None:
        self.rules, self.warnings = rules, warnings
        # A generator gets no options, so a request has no way to name a file.
        self.generator = cache(partial(load_generator, rules))
        self._reached: dict[int, Position] = {}  # By a hash, since a game may fill 1 MiB.

    def replay(self, fen: str | None, moves: Sequence[str]) -> Iterator[Position]:
        """The start, and then the position after each move."""
        # Warnings about the FEN are dropped, since `/api/start` has already given them.
        position = self.rules.position(fen, warn=lambda message: None)
        yield position
        for move in moves:
            position = unfinished(position).play(move)
            yield position

    def reach(self, fen: str | None, moves: Sequence[str]) -> Position:
        # The entry is removed because the next move replaces it: one entry for each game.
        known = self._reached.pop(hash((fen, *moves)), None)
        return known or deque(self.replay(fen, moves), maxlen=1).pop()

    def remember(self, fen: str | None, moves: Sequence[str], position: Position) -> None:
        self._reached[hash((fen, *moves))] = position
        if len(self._reached) > REMEMBERED_GAMES:
            del self._reached[next(iter(self._reached))]


def unfinished(position: Position) -> Position:
    if outcome := position.outcome():
        raise MoveError(f"the game is over: {outcome.result} by {outcome.termination}")
    return position
