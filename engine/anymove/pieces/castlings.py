"""The squares of castling, on any board, for orthodox starts and Chess960 alike."""

from typing import NamedTuple

from anymove.board.piece import Color, Piece
from anymove.board.shape.bitboard import BIT, RANKS, bitboard_of, squares_of
from anymove.board.shape.square import FILE_OF, NUMBERS, RANK_OF
from anymove.pieces.roles import Roles


class Stage(NamedTuple):
    """Where king and rook stand at one moment of castling."""

    king: int
    rook: int


class Plan(NamedTuple):
    """`clear` must be empty, and the king safe at every stage: at home, on its way, and landed.

    `route` is all the king's squares. Only in the last stage has the rook moved too.
    """

    rook: int
    king_to: int
    rook_to: int
    clear: int
    route: int
    stages: tuple[Stage, ...]


class Castlings(dict[tuple[int, int], tuple[Plan, ...]]):
    """For a king's square and a bitboard of rooks, the castlings that exist."""

    def __init__(self, roles: Roles) -> None:
        self._roles = roles
        self.king, self.rooks = roles.castling_men[0], roles.castling_men[1:]
        # By colour, the rank on which it castles.
        self.ranks = [RANKS[RANK_OF[king]] for king, _, _ in roles.homes]
        # Outside Chess960: the king's and the rook's square for each letter of a FEN.
        pairs = [(king, rook) for king, *rooks in roles.homes for rook in rooks]
        self.usual = dict(zip("KQkq", pairs, strict=True))

    def __missing__(self, key: tuple[int, int]) -> tuple[Plan, ...]:
        king, rooks = key
        plans = (self.plan(king, rook) for rook in squares_of(rooks))
        found = self[key] = tuple(plan for plan in plans if self._exists(king, plan))
        return found

    def plan(self, king: int, rook: int) -> Plan:
        rank, file = RANK_OF[king], self._roles.castling_files[self._color(king)][rook > king]
        king_to, rook_to = NUMBERS[file, rank], NUMBERS[file + (-1 if rook > king else 1), rank]
        route = _span(king, king_to)
        clear = (route | _span(rook, rook_to)) & ~BIT[king] & ~BIT[rook]
        way = [king, *squares_of(route & ~BIT[king] & ~BIT[king_to])]
        stages = *(Stage(square, rook) for square in way), Stage(king_to, rook_to)
        return Plan(rook, king_to, rook_to, clear, route, stages)

    def is_usual(self, king: int, rook: int) -> bool:
        return (king, rook) in self.usual.values()

    def destination(self, king: int, rook: int, king_targets: int) -> int:
        """Orthodox castling is spelt e1g1, unless the king could simply move there."""
        king_to = self[king, BIT[rook]][0].king_to
        is_clear = not (king_targets | BIT[king]) & BIT[king_to]
        return king_to if is_clear and self.is_usual(king, rook) else rook

    def _color(self, king: int) -> Color:
        return Color.BLACK if self.ranks[Color.BLACK] & BIT[king] else Color.WHITE

    def _exists(self, king: int, plan: Plan) -> bool:
        """Neither man may make a move that does not exist, or leave the board or its zone."""
        roles, moves = self._roles, ((king, plan.king_to), (plan.rook, plan.rook_to))
        color = self._color(king)
        landings = [(self.king, plan.king_to), *((rook, plan.rook_to) for rook in self.rooks)]
        return (
            not plan.clear & ~roles.board.mask
            and all((roles.connects.get(at, -1) | BIT[at]) & BIT[to] for at, to in moves)
            and all(roles.stands.get(Piece(color, man), -1) & BIT[to] for man, to in landings)
        )


def _span(one: int, other: int) -> int:
    first, last = sorted((FILE_OF[one], FILE_OF[other]))
    return bitboard_of(NUMBERS[file, RANK_OF[one]] for file in range(first, last + 1))
