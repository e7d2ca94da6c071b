"""Every piece of each colour on every square: alone, and with its paths blocked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from anymove.board.bitboard import BIT, FULL, squares_of
from anymove.board.piece import COLORS, PAWN, Piece
from anymove.board.ray import walk
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.square import SQUARE_NAMES
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.attacks import can_take_king, checkers
from anymove.rules.state import State
from anymove.testing.case import Case

_TRIES = 50
_NEIGHBOURS = [(files, ranks) for files in (-1, 0, 1) for ranks in (-1, 0, 1) if files or ranks]

Where = Callable[[Sequence[int], Rng], int]


class Layout(NamedTuple):
    """Where each path is blocked, if at all, and whether by enemies."""

    man: Man
    where: Where | None = None
    enemies: bool = True
    # The step in files to an enemy pawn that comes alongside with a double step.
    double_step: int = 0


def layouts(army: Army) -> list[Layout]:
    found = []
    for peers in army.men.values():
        for man in peers[8:56] if peers[0].is_pawn else peers:
            found += [Layout(man), Layout(man, _anywhere), Layout(man, _anywhere, enemies=False)]
            if man.is_pawn:
                found += [Layout(man, _nearest), Layout(man, _farthest)]
            if man.is_pawn and man.square >> 3 == 4 - man.piece.color:
                sides = (side for side in (-1, 1) if walk(man.square, (side, 0)))
                found += [Layout(man, double_step=side) for side in sides]
    return found


def build(army: Army, layout: Layout, rng: Rng) -> Case:
    man = layout.man
    color = man.piece.color
    men, turn, moves = [man], color, []
    if layout.double_step:
        beside = man.square + layout.double_step
        origin = beside + 16 * color.forward
        men.append(army.men[Piece(color.other, PAWN)][origin])
        turn, moves = color.other, [SQUARE_NAMES[origin] + SQUARE_NAMES[beside]]

    def add(piece: Piece, square: int) -> bool:
        """A man is left out if it would bring a check, which would hide the moves under test."""
        if any(other.square == square for other in men):
            return False
        if piece.letter == PAWN and not 8 <= square < 56:
            return False
        state = State(army, [*men, army.men[piece][square]], turn)
        if quiet := not can_take_king(state) and not checkers(state):
            men.append(army.men[piece][square])
        return quiet

    for side in COLORS:
        if army.variant.royal and (king := Piece(side, army.variant.royal)) != man.piece:
            _add_king(add, king, man.span(), rng)
    letters = [letter for letter in army.variant.pieces if letter != army.variant.royal]
    if layout.where and letters:
        blocker = color.other if layout.enemies else color
        # A function has no paths to follow, so it gets blockers anywhere.
        for path in [path.squares for path in man.tracks] or [tuple(range(64))] * 8:
            square = layout.where(path, rng)
            for _ in range(3):
                if add(Piece(blocker, rng.choice(letters)), square):
                    break
        # A leaper must not mind what it leaps over.
        for square in walk(man.square, rng.choice(_NEIGHBOURS), 1):
            if not man.span() & BIT[square]:
                add(Piece(blocker.other, rng.choice(letters)), square)
    return Case(Setup({each.square: each.piece for each in men}, turn), tuple(moves))


def _add_king(add: Callable[[Piece, int], bool], king: Piece, avoided: int, rng: Rng) -> None:
    """Out of the way of the man under test, if there is room."""
    for squares in list(squares_of(FULL ^ avoided)), range(64):
        if squares and any(add(king, rng.choice(squares)) for _ in range(_TRIES)):
            return


def _anywhere(path: Sequence[int], rng: Rng) -> int:
    return rng.choice(path)


def _nearest(path: Sequence[int], rng: Rng) -> int:
    return path[0]


def _farthest(path: Sequence[int], rng: Rng) -> int:
    return path[-1]
