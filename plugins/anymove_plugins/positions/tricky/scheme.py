"""A motif is laid out as a scheme with White to move, and then turned into a whole position."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from anymove import Color, Move, OptionError, Piece, Position, Rng, Rules, Setup, walk
from anymove_plugins.positions.orthodoxy import PIECE_STEPS, attempt_orthodox
from anymove_plugins.positions.setups import with_colors_swapped

Step = tuple[int, int]

MOST_BYSTANDERS = 14
PATIENCE = 20_000


class ClashError(Exception):
    """The scheme does not work out, and is begun again."""


class Scheme:
    """Men in FEN symbols, squares that must stay empty, and what must be true in the end.

    With a `lead`, Black is to make that move first. `legal` and `illegal` are White's moves, and
    those in `checking` must give check.
    """

    def __init__(self, rules: Rules, rng: Rng) -> None:
        self.rules = rules
        self.rng = rng
        self.men: dict[int, Piece] = {}
        self.empty: set[int] = set()
        self.castling = ""
        self.bystanders = "PPPPNBRQppppnbrq"
        self.lead: Move | None = None
        self.legal: list[Move] = []
        self.illegal: list[Move] = []
        self.checking: list[Move] = []
        self.checkers = 0
        self.stalemate = False

    def put(self, square: int, symbols: str) -> int:
        """Place one of `symbols`."""
        symbol = self.rng.choice(symbols)
        if square in self.men or square in self.empty or (symbol in "Pp" and not 8 <= square < 56):
            raise ClashError
        self.men[square] = Piece(Color.WHITE if symbol.isupper() else Color.BLACK, symbol.lower())
        return square

    def keep_empty(self, squares: Iterable[int]) -> None:
        self.empty.update(squares)
        if not self.empty.isdisjoint(self.men):
            raise ClashError

    def along(self, square: int, step: Step, limit: int | None = None) -> int:
        """A square some way off in a direction, with nothing in between."""
        if not (line := walk(square, step, limit)):
            raise ClashError
        distance = self.rng.below(len(line))
        self.keep_empty(line[:distance])
        return line[distance]

    def skewer(self, ends: tuple[int, int], step: Step, king: str = "K") -> None:
        """A king beyond the first of `ends`, and an enemy slider beyond the second."""
        sliders = "bq" if all(step) else "rq"
        self.put(self.along(ends[0], step), king)
        behind = self.along(ends[1], (-step[0], -step[1]))
        self.put(behind, sliders if king == "K" else sliders.upper())

    def attack(self, square: int, symbols: str) -> int:
        """Place one of `symbols` so that it attacks a square."""
        symbol = self.rng.choice(symbols)
        return self.put(self.in_reach(square, symbol), symbol)

    def in_reach(self, square: int, symbol: str) -> int:
        """A square from which a man attacks `square`. But for a pawn, the reverse holds too."""
        behind = -1 if symbol.isupper() else 1
        steps, limit = PIECE_STEPS.get(symbol.lower(), (((-1, behind), (1, behind)), 1))
        return self.along(square, self.rng.choice(steps), limit)

    def put_anywhere(self, symbols: str) -> None:
        self.put(self.rng.below(64), symbols)

    def complete(self) -> None:
        for color, symbol in zip(Color, "Kk", strict=True):
            if Piece(color, "k") not in self.men.values():
                self.put_anywhere(symbol)
        for _ in range(self.rng.below(MOST_BYSTANDERS + 1)):
            with suppress(ClashError):
                self.put_anywhere(self.bystanders)

    def position(self) -> Position:
        turn = Color.BLACK if self.lead else Color.WHITE
        if position := attempt_orthodox(self.rules, Setup(self.men, turn, self.castling)):
            return position
        raise ClashError

    def holds(self, position: Position) -> bool:
        moves = position.legal_moves()
        outcome = position.outcome()
        return (
            len(position.checkers()) == self.checkers
            and all(move in moves for move in self.legal + self.checking)
            and not any(move in moves for move in self.illegal)
            and all(position.play(move).checkers() for move in self.checking)
            and self.stalemate == (outcome is not None and outcome.termination == "stalemate")
        )


Motif = Callable[[Scheme], None]


def realise(rules: Rules, motif: Motif, rng: Rng) -> Position:
    for _ in range(PATIENCE):
        scheme = Scheme(rules, rng)
        with suppress(ClashError):
            motif(scheme)
            scheme.complete()
            shown = position = scheme.position()
            if scheme.lead:
                if scheme.lead not in position.legal_moves():
                    continue
                position = position.play(scheme.lead)
                # A FEN keeps its en passant square only if the capture is legal, so an illegal
                # one can be shown only before the double step.
                if scheme.checkers == 2 or (position.en_passant is not None and rng.below(2)):
                    shown = position
            if scheme.holds(position):
                setup = shown.setup()._replace(fullmove_number=1)
                return rules.position(with_colors_swapped(setup) if rng.below(2) else setup)
    raise OptionError(f"gave up on the motif {motif.__name__}: the pieces do not move as in chess")
