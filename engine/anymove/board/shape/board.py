"""The shape of a board, and which one a plugin is being asked about."""

from __future__ import annotations

from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import index

from anymove.board.errors import NotationError, PositionError, quote, show
from anymove.board.limits import as_int
from anymove.board.piece import Color
from anymove.board.shape.bitboard import BIT, RANKS, bitboard_of, squares_of
from anymove.board.shape.square import (
    ALL_SQUARES,
    FILE_OF,
    NUMBERS,
    RANK_OF,
    SQUARES_BY_NAME,
    USUAL_SIDE,
)
from anymove.board.shape.strict_square import strict_squares

_MOST_WALKS = 16_384


@dataclass(frozen=True, repr=False)
class Board:
    """How many `files` and `ranks` there are, and which of their squares are `missing`.

    >>> from anymove import load_rules
    >>> board = load_rules("capablanca").board
    >>> board.files, board.ranks, len(board.squares), board.rank(-1, Color.BLACK)[-2:]
    (10, 8, 80, (64, 81))
    """

    files: int
    ranks: int
    missing: frozenset[int] = frozenset()
    joins_edges: bool = False

    @cached_property
    def squares(self) -> tuple[int, ...]:
        """Those that exist, in the order of their numbers."""
        return self.labelled(self.mask)

    def rank(self, number: int, color: Color = Color.WHITE) -> tuple[int, ...]:
        """The squares of a rank, counted from a side's first as 0, or from its last as -1."""
        return self.labelled(self.rank_mask(number, color))

    def mirror(self, square: int) -> int:
        """The square that is to Black what this one is to White."""
        return self.labels[NUMBERS[FILE_OF[square], self.ranks - 1 - RANK_OF[square]]]

    # The rest is for the engine.

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """`squares` as plain ints."""
        inside = (NUMBERS[file, rank] for file in range(self.files) for rank in range(self.ranks))
        return tuple(sorted(set(inside) - self.missing))

    @cached_property
    def existing(self) -> frozenset[int]:
        return frozenset(self.numbers)

    @cached_property
    def mask(self) -> int:
        return bitboard_of(self.numbers)

    @cached_property
    def labels(self) -> tuple[int, ...]:
        """For each number, the square as plugins get it."""
        if self == USUAL:
            return tuple(ALL_SQUARES)
        return strict_squares(lambda: CURRENT.get() is not USUAL)

    def labelled(self, bitboard: int) -> tuple[int, ...]:
        return tuple([self.labels[square] for square in squares_of(bitboard)])

    def rank_mask(self, number: int, color: int) -> int:
        if not -self.ranks <= number < self.ranks:
            return 0
        return RANKS[(~number if color else number) % self.ranks] & self.mask

    def number_of(self, given: object) -> int:
        """The plain int for a square of this board, given by its number or its name."""
        if type(given) is type(self.labels[0]) and (number := int(given)) in self.existing:
            return number
        if isinstance(given, str):
            if (square := SQUARES_BY_NAME.get(given)) is None or not BIT[square] & self.mask:
                raise NotationError(f"{quote(given)} is not a square of this board, of {self}")
        elif (square := as_int(given)) not in ALL_SQUARES or not BIT[square or 0] & self.mask:
            raise PositionError(f"the square {show(given)} is off the board")
        return square or 0

    def walk(self, square: int, files: int, ranks: int, limit: int | None) -> tuple[int, ...]:
        if not files and not ranks:
            raise ValueError("a step of (0, 0) goes nowhere")
        origin = index(square)
        if origin not in ALL_SQUARES or not BIT[origin] & self.mask:
            raise ValueError(f"{origin} is not a square of this board, of {self}")
        file, rank, squares = FILE_OF[origin], RANK_OF[origin], []
        for _ in ALL_SQUARES if limit is None else range(limit):
            file, rank = file + files, rank + ranks
            at = NUMBERS.get((file % self.files if self.joins_edges else file, rank))
            if at is None or at == origin or not BIT[at] & self.mask:
                break
            squares.append(self.labels[at])
        return tuple(squares)

    def __post_init__(self) -> None:
        # A function-form generator takes the same walks in every position.
        object.__setattr__(self, "walk", lru_cache(_MOST_WALKS)(self.walk))

    def __hash__(self) -> int:
        return self.mask

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self.files, self.ranks, self.missing, self.joins_edges)

    def __str__(self) -> str:
        holes = f", less {len(self.missing)} squares" if self.missing else ""
        return f"{self.files} files and {self.ranks} ranks{holes}"

    def __repr__(self) -> str:
        return f"<Board of {self}>"


USUAL = Board(USUAL_SIDE, USUAL_SIDE)
CURRENT: ContextVar[Board] = ContextVar("board", default=USUAL)
_kept = lru_cache(maxsize=256)(Board)


def board_of(
    files: int, ranks: int, missing: frozenset[int] = frozenset(), joins_edges: bool = False
) -> Board:
    """Equal boards share their walks, and the usual one is always the same object."""
    is_usual = files == ranks == USUAL_SIDE and not (missing or joins_edges)
    return USUAL if is_usual else _kept(files, ranks, missing, joins_edges)


def current_board() -> Board:
    """The board of the rules that are calling a plugin. At any other time, that of chess.

    >>> current_board()
    <Board of 8 files and 8 ranks>
    """
    return CURRENT.get()


def square_at(file: int, rank: int) -> int:
    """The square on a file and a rank, both counted from 0.

    >>> square_at(4, 3), square_at(8, 0)
    (28, 64)
    """
    if (square := NUMBERS.get((file, rank))) is None:
        raise NotationError(f"no board has a square on file {show(file)} and rank {show(rank)}")
    return CURRENT.get().labels[square]
