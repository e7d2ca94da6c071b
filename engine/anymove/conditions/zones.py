"""Sets of squares, in the forms in which a rule may give them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from anymove.board.errors import OptionError
from anymove.board.piece import Color
from anymove.board.shape.bitboard import bitboard_of
from anymove.board.shape.board import Board
from anymove.board.shape.square import NUMBERS, RANK_OF, is_square


@dataclass(frozen=True)
class Ranks:
    """A zone on any board: the ranks from `first` to `last`. A side's first is 0, and its last -1.

    >>> str(Ranks(-3, -1))
    'its last 3 ranks'
    """

    first: int
    last: int

    def squares(self, board: Board, color: Color) -> list[int]:
        first, last = (rank + board.ranks if rank < 0 else rank for rank in (self.first, self.last))
        return [at for rank in range(max(first, 0), last + 1) for at in board.rank(rank, color)]

    def __str__(self) -> str:
        if self.first < 0 and self.last == -1:
            return "its last rank" if self.first == -1 else f"its last {-self.first} ranks"
        first, last = (f"{-n} from the end" if n < 0 else n + 1 for n in (self.first, self.last))
        return f"its rank {first}" if first == last else f"its ranks {first} to {last}"


@dataclass(frozen=True)
class Centre:
    """A zone on any board that has it: the central squares, `width` by `width`.

    >>> str(Centre(1))
    'the central square'
    """

    width: int

    def squares(self, board: Board, color: Color) -> list[int]:
        margins = board.files - self.width, board.ranks - self.width
        files, ranks = (range(margin // 2, margin // 2 + self.width) for margin in margins)
        squares = [NUMBERS.get((file, rank), -1) for rank in ranks for file in files]
        if any(margin % 2 for margin in margins) or not board.existing.issuperset(squares):
            raise OptionError(f"a board of {board} has no {str(self).removeprefix('the ')}")
        return squares

    def __str__(self) -> str:
        count = {1: "", 2: "four "}.get(self.width, f"{self.width**2} ")
        return f"the {count}central squares" if count else "the central square"


CENTRE, LAST_RANK = Centre(2), Ranks(-1, -1)

# White's squares, which are mirrored for Black; a test of a square for a side; or one of the above.
Zone = Collection[int] | Callable[[int, Color], bool] | Ranks | Centre


def is_zone(value: object) -> bool:
    is_listed = isinstance(value, Collection) and all(map(is_square, value))
    return is_listed or callable(value) or isinstance(value, Ranks | Centre)


def bitboard_for(given: Zone | Mapping[Color, Zone], board: Board, color: Color) -> int:
    """A side's squares. Those that a dict gives to Black are its own, and so not mirrored."""
    zone = given.get(color, ()) if isinstance(given, Mapping) else given
    if isinstance(zone, Ranks | Centre):
        return bitboard_of(zone.squares(board, color))
    if callable(zone):
        return bitboard_of(square for square in board.squares if zone(square, color))
    squares = [int(square) for square in zone if RANK_OF[square] < board.ranks]
    is_mirrored = color and zone is given
    return bitboard_of(map(board.mirror, squares) if is_mirrored else squares) & board.mask
