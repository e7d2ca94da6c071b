"""Every man that can stand on the board under one set of rules."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from anymove.board.piece import COLORS, EVERY, LETTER, PAWN, ROYAL, Piece, promoted_letter
from anymove.board.shape.bitboard import FULL, RANKS, squares_of
from anymove.board.shape.square import RANK_OF
from anymove.board.variant import Variant
from anymove.pieces.borrowing import borrower
from anymove.pieces.castlings import Castlings
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement
from anymove.pieces.roles import Roles
from anymove.pieces.tables import TableCache
from anymove.pieces.tally_bits import Tallies


class Movements(NamedTuple):
    """Each piece's movement: as `selected`, as the rules have it without any swap (`own`), and as
    it is in what they say of material (`rated`). A piece may also move by those that it `borrows`.
    """

    selected: Mapping[Piece, Movement]
    own: Mapping[Piece, Movement]
    rated: Mapping[Piece, Movement]
    borrows: Mapping[Piece, Mapping[str, Movement]]


class Army:
    """The men, and masks that pick some of them out of a placement."""

    # The `Rules` that this army serves, and their `Referee`. Only higher layers look into them.
    rules: Any
    referee: Any
    # Whether no move, not even one that loses a castling right, rules out a repetition.
    keeps_past = False

    def __init__(self, variant: Variant, roles: Roles, movements: Movements):
        self.variant = variant
        self.roles = roles
        self.movements = movements
        self.board = board = roles.board
        self.full = board.mask
        self.castlings = Castlings(roles)
        # What `probe.py` has found out about these men, and how much `memory.py` may add.
        self.probed: dict[tuple[str, str], bool] = {}
        self.room = 0
        self._twins: dict[str, Army] = {}
        # For a piece and a square, where it could attack that square from.
        self._aims: dict[tuple[Piece, int], int] = {}
        # A missing square has a man too, which cannot move, so that a square is an index.
        squares = range((board.mask | FULL).bit_length())
        cache = TableCache()
        pieces = [Piece(color, letter) for letter in sorted(variant.pieces) for color in COLORS]
        self.men = {piece: [self._man(piece, at, cache) for at in squares] for piece in pieces}
        # A placement is one bitboard for each piece, and each lies at its shift.
        self.width = width = board.mask.bit_length()
        self.shifts = {piece: number * width for number, piece in enumerate(pieces)}
        self._named: dict[str, list[list[int]]] = {}
        self.everyone = everyone = [self.men[p][at] for p in pieces for at in board.numbers]
        for man in everyone:
            man.key, man.peers = man.bit << self.shifts[man.piece], self.men[man.piece]
        for piece, promoting in roles.promoting.items():
            letters = {c: promoted_letter(piece.letter, c) for c in promoting.choices}
            becomes = {c: self.men[Piece(piece.color, letter)] for c, letter in letters.items()}
            for man in self.men[piece]:
                man.becomes = becomes
        self.tallies = Tallies(len(pieces) * width, roles)

        # While none of these is on the board, pins and lines of check say all about legality.
        self.functions = _keys(man for man in everyone if man.ask)
        self.hoppers = _keys(man for man in everyone if man.hops)
        # By colour: the men that might promote now, and by square the pawns that might take there.
        promoters = [man for man in everyone if man.promotes and man.span() & man.promotes]
        self.promoters = [_keys(m for m in promoters if m.piece.color == c) for c in COLORS]
        pawns = [man for man in everyone if man.is_pawn]
        self.captors = [[0] * len(squares) for _ in COLORS]
        for pawn in pawns:
            for square in squares_of(pawn.scope):
                self.captors[pawn.piece.color][square] |= pawn.key
        self.misplaced = _keys(
            self.men[piece][at]
            for piece, zone in roles.misplaced.items()
            for at in squares_of(zone)
        )
        self.pawns_may_return = any(man.span() & ~_ahead(man) for man in pawns)
        weak = {variant.royal, *variant.cannot_mate_alone, *variant.colorbound}
        self.mating_men = _keys(man for man in everyone if man.piece.letter not in weak)
        # The plainest letter, for a man that is put on a board only to be in the way.
        self.blocker = min(
            variant.pieces, key=lambda each: (each in (variant.royal, PAWN), len(each), each)
        )

    def _man(self, piece: Piece, square: int, cache: TableCache) -> Man:
        movement = self.movements.selected[piece]
        if borrowed := self.movements.borrows.get(piece):
            return borrower(piece, square, {piece.letter: movement, **borrowed}, self.roles, cache)
        return Man(piece, square, movement, self.roles, cache)

    def pieces(self, men: str, color: int) -> list[Piece]:
        """A side's pieces among `men`, which is letters, `EVERY` or `ROYAL`."""
        letters = re.findall(LETTER, self.roles.royal[color] if men == ROYAL else men)
        own = (piece for piece in self.men if piece.color == color)
        return [piece for piece in own if men == EVERY or piece.letter in letters]

    def is_among(self, piece: Piece, men: str) -> bool:
        if men not in self._named:
            self.squares_with(0, men, piece.color)
        return self.shifts[piece] in self._named[men][piece.color]

    def squares_with(self, placement: int, men: str, color: int) -> int:
        """The bitboard of those pieces in a placement."""
        if (shifts := self._named.get(men)) is None:
            shifts = [[self.shifts[piece] for piece in self.pieces(men, c)] for c in COLORS]
            self._named[men] = shifts
        squares = 0
        for shift in shifts[color]:
            squares |= placement >> shift
        return squares & self.full

    def aim(self, piece: Piece, square: int) -> int:
        """The squares from which a piece might attack one."""
        if (aim := self._aims.get((piece, square))) is None:
            aim = sum(man.bit for man in self.men[piece] if man.scope >> square & 1)
            self._aims[piece, square] = aim
        return aim

    @property
    def name(self) -> str:
        """What a message calls these rules."""
        added = self.rules.added_conditions
        return " with ".join(filter(None, [self.variant.name, " and ".join(added)]))

    def twin(self, which: str) -> "Army":
        """The same army with its "own" or its "rated" movements."""
        if which not in self._twins:
            selected = {**self.movements.selected, **getattr(self.movements, which)}
            army = Army(self.variant, self.roles, self.movements._replace(selected=selected))
            army.keeps_past = self.keeps_past
            army.rules, army.referee, self._twins[which] = self.rules, self.referee, army
        return self._twins[which]


def _keys(men: Iterable[Man]) -> int:
    return sum(man.key for man in men)


def _ahead(man: Man) -> int:
    rank = RANK_OF[man.square]
    return sum(RANKS[:rank] if man.piece.color else RANKS[rank + 1 :])
