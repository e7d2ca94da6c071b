"""Where a man may not be dropped, for what else is on the board."""

from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY
from functools import reduce
from itertools import product
from operator import or_
from typing import Literal

from anymove.board.piece import COLORS
from anymove.board.shape.bitboard import BIT, DARK_SQUARES, FILES, squares_of
from anymove.board.shape.lines import STRAIGHT, lines_of, neighbours_of
from anymove.conditions.clause import Clause, Letters, Number, Squares, Switch, count_men
from anymove.conditions.clauses.effects.flip import enclosed
from anymove.conditions.words import Words, one
from anymove.pieces.man import Man
from anymove.rules.referee.referee import referee_of
from anymove.rules.referee.royals import royal_squares
from anymove.rules.state.state import State
from anymove.rules.state.steps import Targets, dropped, is_stuck

_PLACES = {
    "enclosing": "where it encloses a line of enemies against one of its own side",
    "beside": "beside one of its own side",
    "apart": "where it shares no edge with an enemy",
    "gravity": "on the first rank, or just above another",
    "sliding": "where it would come to rest if slid in from an edge",
}


class DropLimit(Clause):
    """Drops of `men` leave at most `per_file` of them on a file, may not mate unless `mates`, and
    with `both_colors` spread them evenly over the colours of square.

    >>> DropLimit("p", per_file=1).sentence()
    'No pawn is dropped on a file on which its side has 1 already.'
    """

    men: Letters
    _: KW_ONLY
    per_file: Number = 16
    mates: Switch = True
    both_colors: Switch = False

    def say(self, words: Words) -> str:
        limits = {
            f"on a file on which its side has {self.per_file} already": self.per_file < 16,
            "so that it mates": not self.mates,
            "on a colour of square that has its share of them": self.both_colors,
        }
        places = ", or ".join(text for text, holds in limits.items() if holds)
        return f"No {words.men(self.men)} is dropped {places or 'on another man'}."

    def restrict(self, state: State, targets: Targets) -> Targets:
        own, army = self.squares(state, state.turn), state.army
        for index in range(len(state.ours), len(targets)):
            if not targets[index]:
                continue
            is_named = army.is_among(dropped(state, index), self.men)
            if self.both_colors:
                targets[index] &= ~self._closed_colors(state, own, is_named)
            if is_named:
                targets[index] &= ~sum(f for f in FILES if (f & own).bit_count() >= self.per_file)
            if is_named and not self.mates:
                targets[index] &= ~_mating_squares(state, index, targets[index])
        return targets

    def possible(self, state: State) -> bool:
        """Men that never leave their file can be too many there only by a drop."""
        for color, file in product(COLORS, FILES):
            crowd = self.squares(state, color) & file
            men = [man for man in state.ours + state.theirs if man.bit & crowd]
            if len(men) > max(self.per_file, 1) and not any(man.scope & ~file for man in men):
                return False
        return True

    def _closed_colors(self, state: State, own: int, is_named: bool) -> int:
        """Other men leave the squares that these still need."""
        army, total, closed = state.army, count_men(state, self.men, state.turn), 0
        zone = next((army.roles.drops.get(p, 0) for p in army.pieces(self.men, state.turn)), 0)
        for shade in DARK_SQUARES, ~DARK_SQUARES:
            placed, free = (own & shade).bit_count(), zone & shade & ~(state.us | state.them)
            if is_named and placed >= (total + 1) // 2:
                closed |= shade
            elif not is_named and placed + free.bit_count() <= total // 2:
                closed |= free
        return closed


def _mating_squares(state: State, index: int, squares: int) -> int:
    referee, piece, mating = referee_of(state), dropped(state, index), 0
    for royal in squares_of(royal_squares(state, state.turn ^ 1)):
        for square in squares_of(state.army.aim(piece, royal) & squares):
            after = referee.advance(state, index, square, None)
            if referee.checkers(after) and is_stuck(referee.targets(after)):
                mating |= BIT[square]
    return mating


class DropPlace(Clause):
    """A man is dropped only where it is "enclosing" enemies, "beside" a friend or "apart" from
    enemies, or where "gravity" or "sliding" in from an edge puts it. The zone `first` fills first.

    >>> DropPlace("gravity").sentence()
    'A man is dropped only on the first rank, or just above another.'
    """

    place: Literal["enclosing", "beside", "apart", "gravity", "sliding"]
    first: Squares = ()

    def say(self, words: Words) -> str:
        text = f"{one(words.man).capitalize()} is dropped only {_PLACES[self.place]}."
        zone = self.first.get(COLORS[0], ()) if isinstance(self.first, Mapping) else self.first
        if isinstance(zone, Collection) and words.start.men.keys() >= set(zone):
            return text
        return f"{text} But {words.zone(self.first)} are filled first."

    def look(self) -> dict[str, object]:
        return {"falls": self.place == "gravity"}

    def restrict(self, state: State, targets: Targets) -> Targets:
        if len(targets) > len(state.ours):
            empty = state.army.full & ~(state.us | state.them)
            allowed = self.zone_of(state.turn, "first") & empty or self._allowed(state, empty)
            targets[len(state.ours) :] = [each & allowed for each in targets[len(state.ours) :]]
        return targets

    def _allowed(self, state: State, empty: int) -> int:
        board, us, them = state.army.board, state.us, state.them
        if self.place == "beside":
            return _around(neighbours_of(board), state.ours)
        if self.place == "apart":
            return ~_around(neighbours_of(board, STRAIGHT), state.theirs)
        if self.place == "enclosing":
            near = squares_of(empty & _around(neighbours_of(board), state.theirs))
            return sum([BIT[at] for at in near if enclosed(board, at, us, them)])
        lines = lines_of(board, STRAIGHT)
        return sum([BIT[at] for at in squares_of(empty) if self._rests(lines[at], us | them)])

    def _rests(self, lines: list[list[int]], occupied: int) -> object:
        up, right, down, left = lines
        if self.place == "gravity":
            return not down or down[0] & occupied
        ways = (up, down), (down, up), (left, right), (right, left)
        return any((not to or to[0] & occupied) and not sum(back) & occupied for to, back in ways)


def _around(neighbours: dict[int, int], men: list[Man]) -> int:
    return reduce(or_, [neighbours[man.square] for man in men], 0)
