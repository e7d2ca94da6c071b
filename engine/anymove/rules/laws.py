"""What the selected variant and generators come to: the data behind a `Rules`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from anymove.board.bitboard import BIT, FULL, RANKS, bitboard_of
from anymove.board.piece import COLORS, PAWN, Piece
from anymove.rules.asking import ask_rays
from anymove.rules.blame import Offer
from anymove.rules.generator import MoveGenerator
from anymove.rules.man import Ask, Man
from anymove.rules.tables import Shelf
from anymove.rules.variant import Variant


class Laws:
    """Every man that can stand on the board, and masks that pick men out of a placement.

    `matches(letter)` says whether that slot moves as the variant's own generator does.
    """

    def __init__(
        self,
        variant: Variant,
        generators: Mapping[str, Offer[MoveGenerator]],
        asker: Callable[[Offer[MoveGenerator]], Ask],
        matches: Callable[[str], bool],
    ) -> None:
        self.variant = variant
        self.matches = matches
        self.royal = variant.royal
        self.promotions = tuple(sorted(variant.promotions)) if PAWN in variant.pieces else ()
        self.men: dict[Piece, list[Man]] = {}
        shelf = Shelf()
        for letter, offer in sorted(generators.items()):
            ask = None if offer.item.rays else asker(offer)
            for color in COLORS:
                piece, offset = Piece(color, letter), 64 * len(self.men)
                peers = self.men[piece] = []
                for square in range(64):
                    paths = () if ask else ask_rays(offer, square, color)
                    man = Man(piece, square, 1 << offset + square, paths, ask, shelf)
                    man.peers = peers
                    peers.append(man)

        # While none of these is on the board, the tables know everything.
        self.functions = _keys(man for men in self.men.values() for man in men if man.ask)
        pawns = [self.men.get(Piece(color, PAWN), []) for color in COLORS]
        # By colour: the pawns that might promote now, and by square those that might capture there.
        self.promoters = [_keys(man for man in men if span(man) & man.promotes) for men in pawns]
        self.captors = [
            [_keys(man for man in men if man.scope & bit) for bit in BIT] for men in pawns
        ]
        self.back_rank_pawns = _keys(man for men in pawns for man in men[:8] + men[56:])
        self.pawns_may_return = any(span(man) & ~_ahead(man) for men in pawns for man in men)
        weak = {variant.royal, *variant.cannot_mate_alone, *variant.colorbound}
        self.mating_men = _keys(
            man for piece, men in self.men.items() if piece.letter not in weak for man in men
        )


def _keys(men: Iterable[Man]) -> int:
    return sum(man.key for man in men)


def span(man: Man) -> int:
    """Every square that a man could ever move to."""
    return FULL if man.ask else bitboard_of(square for p in man.paths for square in p.squares)


def _ahead(man: Man) -> int:
    rank = man.square >> 3
    return sum(RANKS[:rank] if man.piece.color else RANKS[rank + 1 :])
