"""A position as someone wrote it down, before the rules have looked at it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from anymove.board.piece import Color, Piece
from anymove.board.shape.board import Board


class Setup(NamedTuple):
    """Men, turn, rights and counters. `rules.position(setup)` validates it.

    `castling` is spelt as in a FEN, with KQkq or file letters, and is empty for no rights.

    The fields from `pockets` on are for conditions. That is FEN symbols, or None under rules
    without any. `promoted` holds squares. `counters` has White's and Black's number for each
    counter: what is left, or with `counts_up` what is used. `en_passant_victim` is the square of
    a pawn whose double step was not straight. `marks` and `clocks` go by their names. `fields` has
    the text of a field of the FEN that a condition uses in its own way. `board` may be left out.
    `walls` holds the squares of those that come and go.

    >>> from anymove import load_rules
    >>> kings = {4: Piece(Color.WHITE, "k"), 60: Piece(Color.BLACK, "k")}
    >>> load_rules().position(Setup(kings, turn=Color.BLACK)).fen()
    '4k3/8/8/8/8/8/8/4K3 b - - 0 1'
    """

    men: Mapping[int, Piece]
    turn: Color = Color.WHITE
    castling: str = ""
    en_passant: int | None = None
    halfmove_clock: int = 0
    fullmove_number: int = 1
    chess960: bool = False
    pockets: str | None = None
    promoted: frozenset[int] = frozenset()
    counters: tuple[tuple[int, int], ...] = ()
    counts_up: bool = False
    en_passant_victim: int | None = None
    board: Board | None = None
    marks: Mapping[str, Collection[int]] = {}
    clocks: Mapping[str, int] = {}
    fields: Mapping[str, str] = {}
    walls: Collection[int] = ()
