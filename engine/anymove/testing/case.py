"""What is compared, what a comparison finds, and what the other side must offer."""

from typing import NamedTuple, Protocol

from anymove.board.bitboard import FULL
from anymove.board.errors import MoveError, PositionError
from anymove.board.setup import Setup
from anymove.rules.position import Position
from anymove.rules.rules import Rules

MOVES = "moves"
CRASH = "crash"
HANG = "hang"


class Case(NamedTuple):
    """A setup and some moves from it, since a fault in making a move shows only after one."""

    setup: Setup
    moves: tuple[str, ...] = ()

    def then(self, move: str) -> "Case":
        return Case(self.setup, (*self.moves, move))

    def positions(self, rules: Rules) -> list[Position]:
        """The position before each move and after the last; none if the rules refuse any."""
        try:
            line = [rules.position(self.setup, warn=lambda message: None)]
            for move in self.moves:
                line.append(line[-1].play(move))
        except (PositionError, MoveError):
            return []
        return line


def case_of(position: Position, moves: tuple[str, ...] = ()) -> Case:
    """Chess960 rights are given as file letters, which every engine that plays it reads."""
    return Case(position.setup(shredder=position.chess960), moves)


class Stop(NamedTuple):
    """A case on a check's way, its last position, and the squares of the men that it is about."""

    case: Case
    position: Position
    origins: int = FULL


class Finding(NamedTuple):
    """A difference at the end of a case. `missing` and `extra` are said of the side under test."""

    case: Case
    kind: str
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()
    detail: str = ""


class Peer(Protocol):
    """python-chess, or another engine."""

    name: str
    plays_chess960: bool

    def survey(self, rules: Rules, case: Case, origins: int) -> list[Finding]:
        """The differences at the end of a case or a little beyond. Quick when there are none.

        It is enough to make the moves of the men on `origins`.
        """

    def examine(self, rules: Rules, case: Case) -> Finding | None:
        """The first difference in moves along a case, or else one of another kind."""
