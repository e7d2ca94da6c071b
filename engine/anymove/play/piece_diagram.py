"""How a piece moves, shown from a central square among a few other men."""

from collections.abc import Mapping
from typing import NamedTuple

from anymove.board.piece import Color, Piece
from anymove.board.shape.bitboard import squares_of
from anymove.board.shape.board import Board
from anymove.board.shape.square import FILE_OF, NUMBERS, RANK_OF
from anymove.notation.fen import parse_fen
from anymove.notation.pictures.diagram import diagram
from anymove.rules.internals import army_of
from anymove.rules.moves.attacks import attackers, reach
from anymove.rules.rules import Rules
from anymove.rules.state.state import State

LEGEND = """\
@ the piece   o may move there   x may capture there   * both
F a friend    E an enemy         X an enemy that it may capture"""

# In files and ranks from the piece: near and far, straight and diagonal, so that riders, hoppers
# and lame leapers all show.
_FRIENDS, _ENEMIES = ((-1, 0), (2, -2)), ((0, 2), (3, 0), (2, 2))


class PieceDiagram(NamedTuple):
    """`moves` are empty squares. `captures` are where it could take an enemy if one stood there."""

    board: Board
    origin: int
    friends: frozenset[int]
    enemies: frozenset[int]
    moves: frozenset[int]
    captures: frozenset[int]

    def __str__(self) -> str:
        marks: Mapping[int, str] = {
            **dict.fromkeys(self.moves, "o"),
            **{square: "*" if square in self.moves else "x" for square in self.captures},
            **dict.fromkeys(self.friends, "F"),
            **{square: "X" if square in self.captures else "E" for square in self.enemies},
            self.origin: "@",
        }
        return diagram(marks, self.board)


def piece_diagram(rules: Rules, piece: Piece) -> PieceDiagram:
    """For Black, the men stand mirrored."""
    army, color = army_of(rules), piece.color
    board = army.board
    middle = (board.files - 1) // 2, (board.ranks - 1) // 2

    def squares(*steps: tuple[int, int]) -> frozenset[int]:
        places = ((FILE_OF[origin] + x, RANK_OF[origin] + y * color.forward) for x, y in steps)
        return frozenset(map(NUMBERS.get, places)).intersection(board.numbers)  # type: ignore[return-value]

    def distance(square: int) -> int:
        seen = board.mirror(square) if color else square
        return abs(FILE_OF[seen] - middle[0]) + abs(RANK_OF[seen] - middle[1])

    def freedom(square: int) -> int:
        ways = zone.intersection(squares_of(army.men[piece][square].span()))
        return len(ways) if len(places) < len(board.numbers) else bool(ways)

    # The most central square from which it can move at all, or if it is confined, move the most.
    zone = {*map(int, rules.stands(piece))}
    places = _places(rules, piece, zone)
    origin = min(places, key=lambda at: (-freedom(at), distance(at)))
    friends, enemies = squares(*_FRIENDS), squares(*_ENEMIES)
    sides: dict[Color, frozenset[int]] = {color: friends, color.other: enemies}
    man = army.men[piece][origin]
    others = [army.men[Piece(side, army.blocker)][at] for side in sides for at in sides[side]]
    state = State(army, [man, *others], color)
    moves = frozenset(squares_of(reach(state, man))) - enemies
    captures = frozenset(at for at in board.numbers if man in attackers(state, at, color)) - friends
    return PieceDiagram(board, origin, friends, enemies, moves, captures & zone)


def _places(rules: Rules, piece: Piece, zone: set[int]) -> list[int]:
    """A confined man may reach only some squares of its zone, as the elephant of xiangqi does."""
    army, start = army_of(rules), parse_fen(rules.variant.start, None)
    found = {at for at, man in start.men.items() if man == piece} & zone
    if len(zone) == len(army.board.numbers) or rules.promotions(piece) or not found:
        return sorted(zone if zone and not rules.promotions(piece) else army.board.numbers)
    while (
        new := {to for at in found for to in squares_of(army.men[piece][at].span())} & zone - found
    ):
        found |= new
    return sorted(found)
