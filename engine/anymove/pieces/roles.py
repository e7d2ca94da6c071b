"""What the men do beyond their geometry: the variant's data, as its conditions have changed it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from anymove.board.piece import Color, Piece
from anymove.board.shape.board import Board

FIFTY_MOVES = 100
SEVENTYFIVE_MOVES = 150
# The marks that hold the walls, and the one clock that counts in a repetition.
WALLS, MOVES_LEFT = "walls", "moves-left"


class Promoting(NamedTuple):
    """A `Promotion`, with its letters sorted and its zone as a bitboard."""

    choices: tuple[str, ...] = ()
    zone: int = 0
    optional: bool = False
    leaving: bool = False


class LastRoyals(NamedTuple):
    """Kinds, each as its letters, whose men are royal while a side has at most `most` of them.

    With `together`, it is check too when all the men of these kinds are attacked at once.
    """

    kinds: tuple[str, ...] = ()
    most: int = 1
    together: bool = False


class Roles(NamedTuple):
    """`Condition` says what each means. Zones are bitboards, and pairs are by colour."""

    board: Board
    royal: tuple[str, ...]
    royal_count: tuple[int, int]
    last_royals: LastRoyals
    pawns: tuple[str, ...]
    promoting: Mapping[Piece, Promoting]
    # Where a man may stand, and where a pawn cannot have come to be unless an effect put it there.
    stands: Mapping[Piece, int]
    misplaced: Mapping[Piece, int]
    # Only for the pieces that can be dropped.
    drops: Mapping[Piece, int]
    double_step_squares: tuple[int, ...]
    double_steps: Callable[[int, Color], Mapping[int, int]]
    en_passant: bool
    en_passant_changed: bool
    castling: bool
    castling_files: tuple[tuple[int, int], ...]
    castling_men: str
    # The squares of the king, of the kingside rook and of the other, outside Chess960.
    homes: tuple[tuple[int, int, int], ...]
    # For each origin, the destinations that exist at all.
    connects: Mapping[int, int]
    # The halfmove clock at which a draw may be claimed, or 0 for never.
    move_rule: int
    repetition: bool
    walls: bool
    # Whether a man may be captured away from a move's first destination, and so be in check.
    far_checks: bool
    # By square, where a `gives_check` is known to let no man give check, which spares trials.
    never_checked: Mapping[int, int]
    pockets: bool
    marks_promoted: bool
    counters: Mapping[str, int]
    clocks: Mapping[str, int]
    # The clocks that a FEN leaves out while they stand at 0.
    quiet_clocks: frozenset[str]
    marks: tuple[str, ...]
