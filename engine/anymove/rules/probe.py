"""Learning how a piece moves by trying it on fixed boards, whichever form its generator has."""

from collections.abc import Iterator

from anymove.board.bitboard import RANKS
from anymove.board.piece import COLORS, PAWN, Piece, home_rank
from anymove.board.rng import Rng
from anymove.rules.attacks import reach
from anymove.rules.laws import Laws
from anymove.rules.man import Man
from anymove.rules.state import State, assemble

_CROWDS = (0, 8, 20, 36)


def move_alike(one: Laws, other: Laws, letter: str) -> bool:
    """Whether a slot has the same targets under two selections, on every board of the probe."""
    pairs = zip(_boards(one, letter), _boards(other, letter), strict=True)
    return all(reach(*first) == reach(*second) for first, second in pairs)


def pawn_can_retreat(laws: Laws) -> bool:
    """Whether the selected pawn can get to its own back rank."""
    return any(
        reach(state, pawn) & RANKS[home_rank(state.turn)] for state, pawn in _boards(laws, PAWN)
    )


def _boards(laws: Laws, letter: str) -> Iterator[tuple[State, Man]]:
    """The piece on each square, with both kings, among more and more men of both sides."""
    rng = Rng(0)
    blocker = min(laws.variant.pieces, key=lambda other: (other in (laws.royal, PAWN), other))
    for square in range(8, 56) if letter == PAWN else range(64):
        free = [other for other in range(64) if other != square]
        for color in COLORS:
            man = laws.men[Piece(color, letter)][square]
            kings = [Piece(side, laws.royal) for side in COLORS if laws.royal]
            kings = [king for king in kings if king != man.piece]
            rng.shuffle(free)
            for crowd in _CROWDS:
                pieces = kings + [Piece(rng.choice(COLORS), blocker) for _ in range(crowd)]
                others = [laws.men[piece][at] for piece, at in zip(pieces, free, strict=False)]
                yield assemble(laws, [man, *others], color), man
