"""How a piece moves, shown from a central square among a few other men."""

from collections.abc import Mapping
from typing import NamedTuple

from anymove.board.bitboard import squares_of
from anymove.board.piece import Color, Piece
from anymove.board.square import SQUARES, mirrored, parse_square
from anymove.notation.diagram import draw_board
from anymove.rules.internals import army_of
from anymove.rules.moves.attacks import attackers, reach
from anymove.rules.rules import Rules
from anymove.rules.state.state import State

LEGEND = """\
@ the piece   o may move there   x may capture there   * both
F a friend    E an enemy         X an enemy that it may capture"""

# Near and far, straight and diagonal, so that riders, hoppers and lame leapers all show.
_ORIGIN, _FRIENDS, _ENEMIES = "d4", ("c4", "f2"), ("d6", "g4", "f6")


class PieceDiagram(NamedTuple):
    """`moves` are empty squares. `captures` are where it could take an enemy if one stood there."""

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
        return draw_board(marks)


def piece_diagram(rules: Rules, piece: Piece) -> PieceDiagram:
    """For Black, the men stand mirrored."""
    army, color = army_of(rules), piece.color

    def squares(*names: str) -> frozenset[int]:
        return frozenset(mirrored(at) if color else at for at in map(parse_square, names))

    (origin,), friends, enemies = squares(_ORIGIN), squares(*_FRIENDS), squares(*_ENEMIES)
    sides: dict[Color, frozenset[int]] = {color: friends, color.other: enemies}
    man = army.men[piece][origin]
    others = [army.men[Piece(side, army.blocker)][at] for side in sides for at in sides[side]]
    state = State(army, [man, *others], color)
    moves = frozenset(squares_of(reach(state, man))) - enemies
    captures = frozenset(at for at in SQUARES if man in attackers(state, at, color)) - friends
    return PieceDiagram(origin, friends, enemies, moves, captures)
