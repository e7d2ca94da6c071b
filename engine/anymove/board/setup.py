"""A position as someone wrote it down, before the rules have looked at it."""

from collections.abc import Mapping
from typing import NamedTuple

from anymove.board.piece import Color, Piece


class Setup(NamedTuple):
    """Men, turn, rights and counters. `rules.position(setup)` validates it.

    `castling` is spelt as in a FEN, with KQkq or file letters, and is empty for no rights.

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
