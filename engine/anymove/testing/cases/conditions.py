"""What conditions add to a case, and what they rule out."""

from anymove.board.piece import COLORS, KING, PAWN
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.conditions.clauses.effects.wall import Wall
from anymove.conditions.clauses.moves.drop_limit import DropPlace
from anymove.play.reachable import stock_of
from anymove.play.turns import MOVES_LEFT
from anymove.rules.position import Position
from anymove.rules.rules import Rules

_MOST_IN_POCKETS = 4


def has_castling(rules: Rules) -> bool:
    """Some variants, such as racing kings, simply start without the rights."""
    has_rights = not rules.variant.conditions or bool(stock_of(rules).start.castling)
    return has_rights and all(map(rules.castlings, COLORS))


class ConditionCases:
    """Positions that were built for chess have no pockets, promoted men or counters, and may
    have men and rights that the variant lacks."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._stock = rules, stock_of(rules)
        self._castles = has_castling(rules)
        self._marks = "marks_promoted" in rules.features
        self._counters = rules.position().setup().counters if rules.conditions else ()
        self._has_seen_check = False
        self._has_walls = "walls" in rules.features
        self._has_duck = any(isinstance(c, Wall) and c.place == "duck" for c in rules.clauses)

    def adapt(self, setup: Setup, rng: Rng) -> Setup:
        if (held := self._stock.held) and setup.pockets is None:
            pieces = (rng.choice(held) for _ in range(rng.below(_MOST_IN_POCKETS)))
            setup = setup._replace(pockets="".join(map(str, pieces)))
        setup = self._stock.trimmed(setup if self._castles else setup._replace(castling=""))
        if self._marks and not (setup.promoted or setup.castling):
            squares = [at for at, piece in setup.men.items() if piece.letter not in (KING, PAWN)]
            setup = setup._replace(promoted=frozenset(at for at in squares if not rng.below(6)))
        if self._counters and not setup.counters:
            counters = [(1 + rng.below(w or 1), 1 + rng.below(b or 1)) for w, b in self._counters]
            setup = setup._replace(counters=tuple(counters))
        if self._has_walls and not setup.walls:
            rng.shuffle(empty := [at for at in self._rules.board.squares if at not in setup.men])
            count = 1 if self._has_duck else rng.below(len(empty) // 4 + 1)
            setup = setup._replace(walls=empty[:count])
        return setup

    def allow(self, start: Position) -> bool:
        """A check is taken to be impossible until a move has been seen that gives one."""
        if not self._rules.conditions:
            return True
        if not could_arise(start):
            return False
        self._has_seen_check = self._has_seen_check or bool(start.checks())
        return self._has_seen_check or not start.checkers()


def could_arise(start: Position) -> bool:
    """Programs may differ on a position that no game of the variant reaches, and one in which a
    condition has already ended the game is often of that kind."""
    has_men = all(map(start.men, COLORS))
    if left := start.clocks().get(MOVES_LEFT):
        anew = start.rules.position(start.setup()._replace(clocks={}), warn=lambda message: None)
        if left > anew.clocks()[MOVES_LEFT]:
            return False
    if any(isinstance(c, DropPlace) and c.place == "gravity" for c in start.rules.clauses):
        below = (start.rules.board.walk(square, 0, -1, 1) for square in start.men())
        if not all(start.piece_at(square) for way in below for square in way):
            return False
    return bool(start.legal_moves()) and has_men and start.is_possible()
