"""Where king and rook go in castling."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Castling:
    """The squares of one castling, as `rules.castling` gives them.

    `empty` may hold no other man. The king may not be attacked at home, on `crossed`, or landed.

    >>> from anymove import load_rules
    >>> load_rules().castling(4, 0)
    Castling(king=4, rook=0, king_to=2, rook_to=3, empty=(1, 2, 3), crossed=(3,))
    """

    king: int
    rook: int
    king_to: int
    rook_to: int
    empty: tuple[int, ...]
    crossed: tuple[int, ...]
