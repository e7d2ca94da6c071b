"""Every man that can stand on the board under one set of rules."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from anymove.board.bitboard import BIT, RANKS
from anymove.board.piece import COLORS, PAWN, Piece
from anymove.board.variant import Variant
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement
from anymove.pieces.tables import TableCache

Movements = Mapping[str, Movement]


class Army:
    """The men, and masks that pick some of them out of a placement.

    `selected` has a movement for each letter, and `own` those that the variant itself names.
    `owner` is the `Rules` that this army serves, which only the layers above look into.
    """

    def __init__(self, variant: Variant, selected: Movements, own: Movements, owner: Any):
        self.variant = variant
        self.selected = selected
        self.own = own
        self.owner = owner
        self.royal = variant.royal
        self.promotions = tuple(sorted(variant.promotions)) if PAWN in variant.pieces else ()
        # What `rules.probe` has found out about these men.
        self.probed: dict[object, bool] = {}
        self.men: dict[Piece, list[Man]] = {}
        cache = TableCache()
        for letter, movement in sorted(selected.items()):
            for color in COLORS:
                piece, offset = Piece(color, letter), 64 * len(self.men)
                peers = self.men[piece] = []
                for square in range(64):
                    peers.append(Man(piece, square, 1 << offset + square, movement, peers, cache))

        # While none of these is on the board, the tables know everything.
        self.functions = _keys(man for men in self.men.values() for man in men if man.ask)
        pawns = [self.men.get(Piece(color, PAWN), []) for color in COLORS]
        # By colour: the pawns that might promote now, and by square those that might capture there.
        self.promoters = [_keys(man for man in men if man.span() & man.promotes) for men in pawns]
        self.captors = [
            [_keys(man for man in men if man.scope & bit) for bit in BIT] for men in pawns
        ]
        self.back_rank_pawns = _keys(man for men in pawns for man in men[:8] + men[56:])
        self.pawns_may_return = any(man.span() & ~_ahead(man) for men in pawns for man in men)
        weak = {variant.royal, *variant.cannot_mate_alone, *variant.colorbound}
        self.mating_men = _keys(
            man for piece, men in self.men.items() if piece.letter not in weak for man in men
        )
        # The plainest letter, for a man that is put on a board only to be in the way.
        self.blocker = min(selected, key=lambda letter: (letter in (self.royal, PAWN), letter))

    @cached_property
    def unswapped(self) -> "Army":
        """The same army with the variant's own generators."""
        return Army(self.variant, {**self.selected, **self.own}, self.own, self.owner)


def _keys(men: Iterable[Man]) -> int:
    return sum(man.key for man in men)


def _ahead(man: Man) -> int:
    rank = man.square >> 3
    return sum(RANKS[:rank] if man.piece.color else RANKS[rank + 1 :])
