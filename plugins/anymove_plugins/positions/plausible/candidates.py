"""Setups with White to move, each drawn with exactly the same chance, rights included."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, combinations_with_replacement, product
from math import factorial, perm, prod
from typing import Generic, NamedTuple, TypeVar

from anymove import Color, Piece, Rng, Setup
from anymove_plugins.positions.deal import BACK_RANKS, PAWN_SQUARES, deal
from anymove_plugins.positions.orthodoxy import promotions
from anymove_plugins.positions.plausible.history import Material, can_meet

T = TypeVar("T")

WHITE_PAWN, BLACK_PAWN = (Piece(color, "p") for color in Color)
PIECES = [{letter: Piece(color, letter) for letter in "pnbrqk"} for color in Color]
CORNERS = {"K": 7, "Q": 0, "k": 63, "q": 56}
# A given square holds a side's king, or one of its rooks or pawns, in at most one of so many
# placements, whatever the material and whichever other men the rights pin down.
RARITY = {"k": 43, "r": 4, "p": 5}
COMMONEST = RARITY["k"] ** 2 * RARITY["r"] ** 4 * RARITY["p"] ** 2


class Lottery(Generic[T]):
    def __init__(self, weights: Iterable[tuple[T, int]]) -> None:
        pairs = list(weights)
        self._items = [item for item, _ in pairs]
        self._bounds = list(accumulate(weight for _, weight in pairs))
        self.total = self._bounds[-1]

    def draw(self, rng: Rng) -> T:
        return self._items[bisect_right(self._bounds, rng.below(self.total))]


class Rights(NamedTuple):
    """Castling and en passant rights, the men that they pin down, and the squares they empty."""

    castling: str
    en_passant: int | None
    men: dict[int, Piece]
    empty: tuple[int, ...]

    @property
    def rarity(self) -> int:
        return prod(RARITY[piece.letter] for piece in self.men.values())


class Candidates:
    """Each setup comes once in `tickets` draws. A draw that is None keeps the chances equal."""

    def __init__(self) -> None:
        lineups: defaultdict[Material, list[tuple[str, int]]] = defaultdict(list)
        for material, letters in _lineups():
            lineups[material].append((letters, _orders(letters)))
        self._lineups = {material: Lottery(found) for material, found in lineups.items()}
        self._materials = Lottery(self._weigh_materials())
        self._rights = Lottery((rights, COMMONEST // rights.rarity) for rights in _all_rights())
        self.tickets = self._materials.total * self._rights.total // COMMONEST

    def _weigh_materials(self) -> Iterator[tuple[tuple[Material, Material], int]]:
        """Each pair of materials weighs as much as it has placements."""
        for white, black in product(self._lineups, repeat=2):
            if can_meet(white, black, min(white.pawns, black.pawns)):
                squares = _square_sets(white.pawns, black.pawns, white.pieces, black.pieces)
                orders = self._lineups[white].total * self._lineups[black].total
                yield (white, black), squares * orders

    def draw(self, rng: Rng) -> Setup | None:
        men: list[Piece] = []
        for color, material in zip(Color, self._materials.draw(rng), strict=True):
            letters = "p" * material.pawns + self._lineups[material].draw(rng)
            men += map(PIECES[color].__getitem__, letters)
        rights = self._rights.draw(rng)
        if rights.men:
            loose = Counter(men)
            loose.subtract(rights.men.values())
            if min(loose.values()) < 0:
                return None
            # The rights were drawn by a bound on their share; this brings it down to the truth.
            share = _placements(loose, [*rights.men, *rights.empty]) * rights.rarity
            if rng.below(_placements(Counter(men), [])) >= share:
                return None
            men = list(loose.elements())
        board = _place(men, rights, rng)
        # With a captor on both sides, the position belongs to the draw of the left one.
        skipped = rights.en_passant
        if skipped and skipped % 8 and skipped - 9 not in rights.men:  # noqa: SIM102
            if board.get(skipped - 9) == WHITE_PAWN:
                return None
        return Setup(board, Color.WHITE, rights.castling, rights.en_passant)


def _lineups() -> Iterator[tuple[Material, str]]:
    for size in range(16):
        for pieces in combinations_with_replacement("nbrq", size):
            promoted = promotions(pieces)
            for pawns in range(9 - promoted):
                yield Material(pawns, size + 1, promoted), "k" + "".join(pieces)


def _orders(letters: Iterable[object]) -> int:
    """The distinct ways to line some men up."""
    counts = Counter(letters)
    return factorial(counts.total()) // prod(map(factorial, counts.values()))


@cache
def _square_sets(white_pawns: int, black_pawns: int, white_pieces: int, black_pieces: int) -> int:
    pawns, pieces = white_pawns + black_pawns, white_pieces + black_pieces
    groups = white_pawns, black_pawns, white_pieces, black_pieces
    return perm(48, pawns) * perm(64 - pawns, pieces) // prod(map(factorial, groups))


def _placements(men: Counter[Piece], taken: list[int]) -> int:
    pawns = men[WHITE_PAWN] + men[BLACK_PAWN]
    for_pawns = 48 - sum(8 <= square < 56 for square in taken)
    ways = perm(for_pawns, pawns) * perm(64 - len(taken) - pawns, men.total() - pawns)
    return ways // prod(map(factorial, men.values()))


def _all_rights() -> Iterator[Rights]:
    steps = [(victim, victim + side) for victim in range(32, 40) for side in (-1, 1)]
    for chosen in product(*([letter, ""] for letter in CORNERS)):
        men = {}
        for letter in filter(None, chosen):
            color = Color.WHITE if letter.isupper() else Color.BLACK
            men[CORNERS[letter]] = Piece(color, "r")
            men[CORNERS[letter] & 56 | 4] = Piece(color, "k")
        castling = "".join(chosen)
        yield Rights(castling, None, men, ())
        for victim, captor in steps:
            if 32 <= captor < 40:
                pawns = {victim: BLACK_PAWN, captor: WHITE_PAWN}
                yield Rights(castling, victim + 8, men | pawns, (victim + 8, victim + 16))


def _place(men: list[Piece], rights: Rights, rng: Rng) -> dict[int, Piece]:
    pawns = [piece for piece in men if piece.letter == "p"]
    pieces = [piece for piece in men if piece.letter != "p"]
    free = [*PAWN_SQUARES]
    back_ranks = [*BACK_RANKS]
    for square in (*rights.men, *rights.empty):
        (free if 8 <= square < 56 else back_ranks).remove(square)
    squares = deal(free, len(pawns), rng)
    squares += deal(free + back_ranks, len(pieces), rng)
    return dict(zip(squares, pawns + pieces, strict=True)) | rights.men
