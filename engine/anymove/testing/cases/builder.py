"""A board that is built man by man."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain

from anymove.board.piece import COLORS, Color, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.play.reachable import stock_of
from anymove.rules.rules import Rules
from anymove.testing.case import Case
from anymove.testing.cases.conditions import could_arise

COMPASS = [(files, ranks) for files in (-1, 0, 1) for ranks in (-1, 0, 1) if files or ranks]

_TRIES = 20


def squares_for(rules: Rules, piece: Piece) -> tuple[int, ...]:
    return stock_of(rules).squares.get(piece, ())


@lru_cache(maxsize=4)
def kings_of(rules: Rules) -> list[Piece]:
    return [p for p in stock_of(rules).squares if p.letter in rules.royal_letters(p.color)]


def common_letters(rules: Rules) -> list[str]:
    royal = "".join(map(rules.royal_letters, COLORS))
    return [letter for letter in rules.variant.pieces if letter not in royal]


class Builder:
    def __init__(self, rules: Rules, men: dict[int, Piece], turn: Color) -> None:
        self._rules, self.men, self.turn = rules, men, turn
        self._checks = self._checks_among(men)

    def add(self, piece: Piece, square: int, checks: int = 0) -> bool:
        """A man is left out unless it brings just so many checks to the side to move. Any other
        would hide the moves under test."""
        if square in self.men or square not in squares_for(self._rules, piece):
            return False
        men, wanted = self.men | {square: piece}, (self._checks[0] + checks, self._checks[1])
        if self._checks_among(men) != wanted or not stock_of(self._rules).has(men):
            return False
        self.men, self._checks = men, wanted
        return True

    def add_aside(self, piece: Piece, avoided: Collection[int], rng: Rng) -> None:
        """Out of the way of the man under test, if there is room."""
        rng.shuffle(squares := [*squares_for(self._rules, piece)])
        aside = [square for square in squares if square not in avoided]
        for square in aside[:_TRIES] + squares[:_TRIES]:
            if self.add(piece, square):
                return

    def add_kings(self, avoided: Collection[int], rng: Rng) -> None:
        for king in kings_of(self._rules):
            if king not in self.men.values():
                self.add_aside(king, avoided, rng)

    def add_aiming(
        self, piece: Piece, targets: Collection[int], rng: Rng, checks: int = 0
    ) -> int | None:
        """Put a man where it can go to, or guards, one of some squares, and tell where that is."""
        squares = [at for at in squares_for(self._rules, piece) if at not in targets]
        rng.shuffle(squares)
        for square in squares:
            rays = self._rules.rays(piece, square)
            if not rays or any(at in targets for ray in rays for at in ray.squares):
                board = self._rules.suppose(self.men | {square: piece}, piece.color)
                guarded = (t for t in targets if square in board.attackers(t, piece.color))
                aims = chain(board.reach(square), filter(self.men.__contains__, guarded))
                if any(at in targets for at in aims) and self.add(piece, square, checks):
                    return square
        return None

    def case(self, avoided: Collection[int], rng: Rng) -> Case:
        """A condition may end the game when a side lacks some piece, so such are added."""
        if (rules := self._rules).conditions:
            lacking = [piece for piece in stock_of(rules).squares if piece not in self.men.values()]
            rng.shuffle(lacking)
            for piece in lacking:
                line = Case(Setup(self.men, self.turn)).positions(rules)
                if line and could_arise(line[0]):
                    break
                self.add_aside(piece, avoided, rng)
        return Case(Setup(self.men, self.turn))

    def _checks_among(self, men: dict[int, Piece]) -> tuple[int, int]:
        ours, theirs = (self._rules.suppose(men, side) for side in (self.turn, self.turn.other))
        return len(ours.checkers()), len(theirs.checkers())
