"""Promotions against missing pawns and captures."""

from typing import NamedTuple


class Material(NamedTuple):
    """One side's pawns, its other men with the king, and how many of those must be promoted."""

    pawns: int
    pieces: int
    promoted: int

    @property
    def lost(self) -> int:
        return 16 - self.pawns - self.pieces

    @property
    def lost_pawns(self) -> int:
        """The most men that can have been captured while they were still pawns."""
        return min(self.lost, 8 - self.pawns - self.promoted)


def can_meet(white: Material, black: Material, opposed_files: int) -> bool:
    """Whether enough was captured for the pawns to have got out of each other's way.

    The two pawns of a file stay opposed until one captures or is captured. So a capture frees
    the pawn that makes it and its opposite number, and if it takes a pawn, that one's too.
    """
    captures = white.lost + black.lost
    return (
        min(white.lost_pawns, black.lost_pawns) >= 0
        and 8 - opposed_files <= captures + white.lost_pawns + black.lost_pawns
        and white.promoted + white.pawns - opposed_files <= captures + black.lost_pawns
        and black.promoted + black.pawns - opposed_files <= captures + white.lost_pawns
    )
