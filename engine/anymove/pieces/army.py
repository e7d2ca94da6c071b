"""Every man that can stand on the board under one set of rules."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from anymove.board.bitboard import BACK_RANKS, BIT, RANKS
from anymove.board.piece import COLORS, KING, PAWN, Piece
from anymove.board.square import SQUARES
from anymove.board.variant import Variant
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement
from anymove.pieces.roles import Roles
from anymove.pieces.tables import TableCache
from anymove.pieces.tally_bits import Tallies

Movements = Mapping[Piece, Movement]


class Army:
    """The men, and masks that pick some of them out of a placement.

    `selected` has a movement for each piece, and `own` those that the variant itself names.
    """

    # The `Rules` that this army serves, and their `Referee`. Only higher layers look into them.
    rules: Any
    referee: Any

    def __init__(self, variant: Variant, roles: Roles, selected: Movements, own: Movements):
        self.variant = variant
        self.roles = roles
        self.selected = selected
        self.own = own
        # The letter that castles.
        self.king = variant.royal or KING
        self.promotions = [tuple(sorted(letters)) for letters in roles.promotions]
        # What `rules.probe` has found out about these men, and how much `rules.memory` may add.
        self.probed: dict[tuple[str, str], bool] = {}
        self.room = 0
        # For a piece and a square, where it could attack that square from. `rules.checks` fills it.
        self.aims: dict[tuple[Piece, int], int] = {}
        self.men: dict[Piece, list[Man]] = {}
        cache = TableCache()
        for letter in sorted(variant.pieces):
            for piece in (Piece(color, letter) for color in COLORS):
                peers = [Man(piece, square, selected[piece], roles, cache) for square in SQUARES]
                for number, man in enumerate(peers, len(SQUARES) * len(self.men)):
                    man.key, man.peers = 1 << number, peers
                self.men[piece] = peers
        everyone = [man for peers in self.men.values() for man in peers]
        pocketed = [piece for piece, peers in self.men.items() if not peers[0].is_king]
        self.tallies = Tallies(len(everyone), pocketed if roles.pockets else [], roles)

        # While none of these is on the board, pins and lines of check say all about legality.
        self.functions = _keys(man for man in everyone if man.ask)
        self.hoppers = _keys(man for man in everyone if man.hops)
        pawns = [self.men.get(Piece(color, PAWN), []) for color in COLORS]
        # By colour: the pawns that might promote now, and by square those that might capture there.
        self.promoters = [_keys(man for man in men if man.span() & man.promotes) for men in pawns]
        self.captors = [
            [_keys(man for man in men if man.scope & bit) for bit in BIT] for men in pawns
        ]
        self.misplaced_pawns = _keys(
            man for men in pawns for man in men if man.bit & (BACK_RANKS | man.promotes)
        )
        self.pawns_may_return = any(man.span() & ~_ahead(man) for men in pawns for man in men)
        weak = {variant.royal, *variant.cannot_mate_alone, *variant.colorbound}
        self.mating_men = _keys(man for man in everyone if man.piece.letter not in weak)
        # The plainest letter, for a man that is put on a board only to be in the way.
        self.blocker = min(variant.pieces, key=lambda each: (each in (variant.royal, PAWN), each))

    @property
    def name(self) -> str:
        """What a message calls these rules."""
        added = self.rules.added_conditions
        return " with ".join(filter(None, [self.variant.name, " and ".join(added)]))

    @cached_property
    def unswapped(self) -> "Army":
        """The same army with the variant's own generators."""
        army = Army(self.variant, self.roles, {**self.selected, **self.own}, self.own)
        army.rules, army.referee = self.rules, self.referee
        return army


def _keys(men: Iterable[Man]) -> int:
    return sum(man.key for man in men)


def _ahead(man: Man) -> int:
    rank = man.square >> 3
    return sum(RANKS[:rank] if man.piece.color else RANKS[rank + 1 :])
