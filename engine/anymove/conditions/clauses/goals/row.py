"""Winning with a shape of one's own men."""

from collections.abc import Iterator
from dataclasses import KW_ONLY
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Annotated, Literal

from anymove.board.decor import Decor
from anymove.board.outcome import Outcome
from anymove.board.piece import EVERY, Color
from anymove.board.shape.bitboard import BIT, squares_of
from anymove.board.shape.board import Board
from anymove.board.shape.lines import Steps, lines_of, neighbours_of
from anymove.conditions.clause import Clause, Men, Number, Result, Squares, ended
from anymove.conditions.contracts import matches
from anymove.conditions.words import VERBS, Words, listed
from anymove.rules.state.state import State

_STEPS = {"rank": [(1, 0)], "file": [(0, 1)], "diagonal": [(1, 1), (1, -1)]}
Lines = Annotated[str, matches(r"( *(rank|file|diagonal)\b)* *"), 'some of "rank file diagonal"']


class _Shape(Clause, kw_only=True):
    men: Men = EVERY
    lines: Lines = "rank file diagonal"
    result: Result = "win"
    is_goal = True

    @cached_property
    def _steps(self) -> Steps:
        """Each is followed by its opposite."""
        steps = (step for line in self.lines.split() for step in _STEPS[line])
        return tuple(each for x, y in steps for each in ((x, y), (-x, -y)))

    def _say(self, words: Words, shape: str) -> str:
        men = words.many if self.men == EVERY else f"men of the kind {words.men(self.men)}"
        return f"A side {VERBS[self.result]} once its {men} make {shape}."

    def _is_made(self, men: int, color: int) -> bool:
        raise NotImplementedError

    def _needed(self, men: int, color: int) -> int:
        """Of some men that make the shape, those of one such shape."""
        for square in squares_of(men):
            if self._is_made(men ^ BIT[square], color):
                men ^= BIT[square]
        return men

    def decor(self, state: State) -> Decor:
        sides = [(self.squares(state, color), color) for color in (0, 1)]
        made = sum(self._needed(*side) for side in sides if self._is_made(*side))
        return Decor(decisive=state.army.board.labelled(made))

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        for color in state.turn ^ 1, state.turn:
            if self._is_made(self.squares(state, color), color):
                return ended(self.result, color, "row")
        return None


class Row(_Shape):
    """A side has `result` with `length` of its `men` in a row along one of the `lines`.

    The `shape` "exact" allows no longer row, "line" allows gaps, and "block" is a filled square.

    >>> Row(4, lines="rank file").sentence()
    'A side wins once its men make a row of 4 on a rank or file.'
    """

    length: Number
    _: KW_ONLY
    shape: Literal["row", "exact", "line", "block"] = "row"

    def say(self, words: Words) -> str:
        length, line = self.length, listed(self.lines.split())
        shapes = {
            "row": f"a row of {length} on a {line}",
            "exact": f"a row of exactly {length} on a {line}",
            "line": f"{length} anywhere on one {line}",
            "block": f"a block of {length} by {length}",
        }
        return self._say(words, shapes[self.shape])

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        if ending != "row":
            return None
        shape = "a block" if self.shape == "block" else f"{self.length} in a row"
        return f"the other side making {shape}" if self.result == "loss" else f"making {shape}"

    def _needed(self, men: int, color: int) -> int:
        """All of each row. Leaving men out could cut a row that is too long down to size."""
        if self.shape not in ("row", "exact"):
            return super()._needed(men, color)
        return reduce(or_, self._found(men), 0)

    def _is_made(self, men: int, color: int) -> bool:
        return any(self._found(men))

    def _found(self, men: int) -> Iterator[int]:
        places = _places(self.setting.board, self._steps, self.length, self.shape)
        size = self.length**2 if self.shape == "block" else self.length
        for square in squares_of(men):
            for inside, outside in places[square]:
                if (men & inside).bit_count() >= size and not men & outside:
                    yield inside


class Chain(_Shape):
    """A side has `result` when neighbours among its `men` join the zone `start` to `end`.

    >>> Chain([0], [63]).sentence()
    'A side wins once its men make a chain from a1 (for Black, a8) to h8 (for Black, h1).'
    """

    start: Squares
    end: Squares

    def say(self, words: Words) -> str:
        return self._say(words, f"a chain from {words.zone(self.start)} to {words.zone(self.end)}")

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        return "a chain from side to side" if ending == "row" else None

    def _is_made(self, men: int, color: int) -> bool:
        near = neighbours_of(self.setting.board, self._steps)
        reached = edge = men & self.zone_of(color, "start")
        while edge:
            square = edge.bit_length() - 1
            edge = edge ^ BIT[square] | near[square] & men & ~reached
            reached |= edge
        return bool(reached & self.zone_of(color, "end"))


@lru_cache(maxsize=32)
def _places(
    board: Board, steps: Steps, length: int, shape: str
) -> dict[int, list[tuple[int, int]]]:
    """For each square, the shapes that start there: their squares, and those that spoil them."""
    more, lines = max(length - 1, 0), lines_of(board, ((1, 0), (0, 1)))
    if shape == "block":
        rows = {at: BIT[at] + sum(right[:more]) for at, (right, _) in lines.items()}
        return {
            at: [(rows[at] + sum(rows[bit.bit_length() - 1] for bit in up[:more]), 0)]
            for at, (_, up) in lines.items()
        }
    return {
        at: [
            (
                BIT[at] + sum(ahead if shape == "line" else ahead[:more]),
                sum({*ahead[more : more + 1], *behind[:1]}) if shape == "exact" else 0,
            )
            for ahead, behind in zip(ways[::2], ways[1::2], strict=True)
            if len(ahead) >= more
        ]
        for at, ways in lines_of(board, steps).items()
    }
