"""Learning how a piece moves by trying it on fixed boards, whichever form its generator has."""

from collections.abc import Callable, Iterator, Mapping
from itertools import starmap

from anymove.board.piece import COLORS, PAWN, Piece
from anymove.board.rng import Rng
from anymove.board.shape.bitboard import squares_of
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.pieces.movement import Movement
from anymove.rules.moves.attacks import reach
from anymove.rules.moves.memory import READS_ANYTHING, Sketch, recall
from anymove.rules.state.state import State

_CROWDS = (0, 8, 20, 36)


def _once(probe: Callable[[Army, str], bool]) -> Callable[[Army, str], bool]:
    """A probe is slow, so each army keeps the answers."""

    def remembered(army: Army, letter: str) -> bool:
        if (key := (probe.__name__, letter)) not in army.probed:
            army.probed[key] = probe(army, letter)
        return army.probed[key]

    return remembered


@_once
def moves_as_own(army: Army, letter: str) -> bool:
    """Whether a slot moves as the variant's own generator does, on every board of the probe."""
    return _is_among(army, letter, army.movements.own) or _probes_as(army, letter, "own")


@_once
def is_known(army: Army, letter: str) -> bool:
    """Whether what the variant says of a slot's strength is true of the generator in it.

    The probe says nothing about a function that reads more than squares, such as a clock.
    """
    return _is_among(army, letter, army.movements.rated) or (
        _probes_as(army, letter, "rated") and not any(starmap(_reads_more, _boards(army, letter)))
    )


def are_kings_alike(state: State) -> bool:
    """For a board with one man of each side."""
    movements, pieces = state.army.movements, (state.ours[0].piece, state.theirs[0].piece)
    one, other = (movements.selected[piece].identity for piece in pieces)
    own = {movements.rated[piece].identity for piece in pieces if piece in movements.rated}
    return one == other or (len(own) == 1 and is_known_material(state))


def is_known_material(state: State) -> bool:
    return all(is_known(state.army, man.piece.letter) for man in state.ours + state.theirs)


@_once
def can_retreat(army: Army, letter: str) -> bool:
    """Whether the piece in a slot can get to its own back rank."""
    home, boards = army.board.rank_mask, _boards(army, letter)
    return any(reach(state, man) & home(0, state.turn) for state, man in boards)


def _is_among(army: Army, letter: str, movements: Mapping[Piece, Movement]) -> bool:
    pieces = (Piece(color, letter) for color in COLORS)
    selected = army.movements.selected
    return all(p in movements and movements[p].identity == selected[p].identity for p in pieces)


def _probes_as(army: Army, letter: str, which: str) -> bool:
    if not all(Piece(color, letter) in getattr(army.movements, which) for color in COLORS):
        return False
    pairs = zip(_boards(army, letter), _boards(army.twin(which), letter), strict=True)
    return all(reach(*one) == reach(*other) for one, other in pairs)


def _reads_more(state: State, man: Man) -> bool:
    return bool(man.ask) and recall(Sketch(state, lambda: state), man)[1] == READS_ANYTHING


def _boards(army: Army, letter: str) -> Iterator[tuple[State, Man]]:
    """The piece on each square, with both kings, among more and more men of both sides."""
    rng = Rng(0)
    back_ranks = (army.board.rank_mask(0, color) for color in COLORS if letter == PAWN)
    for square in squares_of(army.full & ~sum(back_ranks)):
        free = [other for other in army.board.numbers if other != square]
        for color in COLORS:
            man = army.men[Piece(color, letter)][square]
            kings = [Piece(side, army.variant.royal) for side in COLORS if army.variant.royal]
            kings = [king for king in kings if king != man.piece]
            rng.shuffle(free)
            for crowd in _CROWDS:
                pieces = kings + [Piece(rng.choice(COLORS), army.blocker) for _ in range(crowd)]
                others = [army.men[piece][at] for piece, at in zip(pieces, free, strict=False)]
                yield State(army, [man, *others], color), man
