"""Every piece of each colour on every square: alone, and with its paths blocked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from anymove.board.bitboard import BIT, FULL
from anymove.board.piece import COLORS, PAWN, Color, Piece
from anymove.board.ray import walk
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.square import SQUARE_NAMES, SQUARES
from anymove.rules.rules import Rules
from anymove.testing.case import Case
from anymove.testing.cases.conditions import could_arise, pocket_pieces, usable_pieces

_TRIES = 50
_PAWN_SQUARES = SQUARES[8:-8]
_NEIGHBOURS = [(files, ranks) for files in (-1, 0, 1) for ranks in (-1, 0, 1) if files or ranks]

Where = Callable[[Sequence[int], Rng], int]


class Layout(NamedTuple):
    """A man, where each of its paths is blocked, if at all, and whether by enemies."""

    piece: Piece
    square: int
    where: Where | None = None
    enemies: bool = True
    # The step in files to an enemy pawn that comes alongside with a double step.
    double_step: int = 0
    # The piece is in the pocket, and an enemy stands on the square, where it may give check.
    is_drop: bool = False

    @property
    def origins(self) -> int:
        return FULL if self.is_drop else BIT[self.square]


def layouts(rules: Rules) -> list[Layout]:
    found = []
    for piece in usable_pieces(rules):
        is_pawn = piece.letter == PAWN
        for square in _PAWN_SQUARES if is_pawn else SQUARES:
            alone = Layout(piece, square)
            blocked = alone._replace(where=_anywhere)
            found += [alone, blocked, blocked._replace(enemies=False)]
            if is_pawn:
                found += [alone._replace(where=_nearest), alone._replace(where=_farthest)]
            if is_pawn and square >> 3 == 4 - piece.color:
                sides = (side for side in (-1, 1) if walk(square, (side, 0)))
                found += [alone._replace(double_step=side) for side in sides]
    for piece in pocket_pieces(rules):
        found += [Layout(piece, square, is_drop=True) for square in SQUARES[piece.color :: 7]]
    return found


def build(rules: Rules, layout: Layout, rng: Rng) -> Case:
    piece, square = layout.piece, layout.square
    color = piece.color
    if layout.is_drop:
        return _drop(rules, piece, square, rng)
    board, moves = _Board(rules, {square: piece}, color), []
    if layout.double_step:
        beside = square + layout.double_step
        origin = beside + 16 * color.forward
        board.men[origin], board.turn = Piece(color.other, PAWN), color.other
        moves = [SQUARE_NAMES[origin] + SQUARE_NAMES[beside]]
    # A function has no paths to follow, so it gets blockers anywhere.
    paths = [tuple(ray.squares) for ray in rules.rays(piece, square)] or [tuple(SQUARES)] * 8
    span = {each for path in paths for each in path}
    royals = {side: rules.royal_letters(side) for side in COLORS}
    for king in (Piece(side, letter) for side in COLORS for letter in royals[side]):
        if king != piece:
            board.add_aside(king, span, rng)
    letters = [letter for letter in rules.variant.pieces if letter not in "".join(royals.values())]
    if layout.where and letters:
        blocker = color.other if layout.enemies else color
        for path in paths:
            blocked = layout.where(path, rng)
            any(board.add(Piece(blocker, rng.choice(letters)), blocked) for _ in range(3))
        # A leaper must not mind what it leaps over.
        for neighbour in set(walk(square, rng.choice(_NEIGHBOURS), 1)) - span:
            board.add(Piece(blocker.other, rng.choice(letters)), neighbour)
    if rules.conditions:
        _keep_game_alive(rules, board, span, rng)
    return Case(Setup(board.men, board.turn), tuple(moves))


def _drop(rules: Rules, piece: Piece, square: int, rng: Rng) -> Case:
    enemies = [each for each in pocket_pieces(rules) if each.color != piece.color]
    men = {square: rng.choice(enemies)}
    for side in COLORS:
        for letter in rules.royal_letters(side):
            men.setdefault(rng.choice(SQUARES), Piece(side, letter))
    return Case(Setup(men, piece.color, pockets=str(piece)))


def _keep_game_alive(rules: Rules, board: "_Board", avoided: set[int], rng: Rng) -> None:
    """A condition may end the game when a side lacks some piece, or has nothing but its king."""
    lacking = [piece for piece in usable_pieces(rules) if piece not in board.men.values()]
    rng.shuffle(lacking)
    for piece in lacking:
        line = Case(Setup(board.men, board.turn)).positions(rules)
        if line and could_arise(line[0]):
            return
        board.add_aside(piece, avoided, rng)


class _Board:
    def __init__(self, rules: Rules, men: dict[int, Piece], turn: Color) -> None:
        self._rules, self.men, self.turn = rules, men, turn

    def add(self, piece: Piece, square: int) -> bool:
        """A man is left out if it would bring a check, which would hide the moves under test."""
        if square in self.men or (piece.letter == PAWN and square not in _PAWN_SQUARES):
            return False
        men = self.men | {square: piece}
        if any(self._rules.suppose(men, side).checkers() for side in COLORS):
            return False
        self.men = men
        return True

    def add_aside(self, piece: Piece, avoided: set[int], rng: Rng) -> None:
        """Out of the way of the man under test, if there is room."""
        for squares in [square for square in SQUARES if square not in avoided], SQUARES:
            if squares and any(self.add(piece, rng.choice(squares)) for _ in range(_TRIES)):
                return


def _anywhere(path: Sequence[int], rng: Rng) -> int:
    return rng.choice(path)


def _nearest(path: Sequence[int], rng: Rng) -> int:
    return path[0]


def _farthest(path: Sequence[int], rng: Rng) -> int:
    return path[-1]
