"""What conditions add to a case, and what they rule out."""

from functools import lru_cache

from anymove.board.piece import COLORS, KING, PAWN, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.conditions.clauses.effects.jump import Jump
from anymove.conditions.clauses.effects.wall import Wall
from anymove.notation.fen import parse_fen
from anymove.play.turns import MOVES_LEFT
from anymove.rules.position import Position
from anymove.rules.rules import Rules

_MOST_IN_POCKETS = 4


@lru_cache(maxsize=4)
def start_of(rules: Rules) -> Setup:
    """The start as the variant writes it, which a swap may have made invalid."""
    return parse_fen(rules.variant.start, rules.board)


def usable_pieces(rules: Rules) -> list[Piece]:
    """A side that starts without a king or without pawns, as in horde, never gets any."""
    start = start_of(rules)
    symbols = {*map(str, start.men.values()), *(start.pockets or "")}
    return [
        Piece(color, letter)
        for letter in sorted(rules.variant.pieces)
        for color in COLORS
        if not rules.conditions
        or letter not in (KING, PAWN)
        or str(Piece(color, letter)) in symbols
    ]


def pocket_pieces(rules: Rules) -> list[Piece]:
    """None unless pockets start empty. Otherwise only a game can tell what may be in them."""
    pieces = [] if start_of(rules).pockets else usable_pieces(rules)
    return [each for each in pieces if each.letter in {*rules.pocket_letters(each.color)} - {KING}]


def has_castling(rules: Rules) -> bool:
    """Some variants, such as racing kings, simply start without the rights."""
    has_rights = not rules.variant.conditions or bool(start_of(rules).castling)
    return has_rights and all(map(rules.castlings, COLORS))


class ConditionCases:
    """Positions that were built for chess have no pockets, promoted men or counters, and may
    have men and rights that the variant lacks."""

    def __init__(self, rules: Rules) -> None:
        self._usable = set(usable_pieces(rules))
        self._pocketed = pocket_pieces(rules)
        self._castles = has_castling(rules)
        self._marks = "marks_promoted" in rules.features
        self._counters = rules.position().setup().counters
        self._has_seen_check = False
        self._ground, self._has_walls = ground(rules), "walls" in rules.features
        self._has_duck = any(isinstance(c, Wall) and c.place == "duck" for c in rules.clauses)

    def adapt(self, setup: Setup, rng: Rng) -> Setup:
        men = {square: piece for square, piece in setup.men.items() if piece in self._usable}
        men = {square: piece for square, piece in men.items() if square in self._ground}
        setup = setup._replace(men=men, castling=setup.castling if self._castles else "")
        if self._pocketed and setup.pockets is None:
            pieces = (rng.choice(self._pocketed) for _ in range(rng.below(_MOST_IN_POCKETS)))
            setup = setup._replace(pockets="".join(map(str, pieces)))
        if self._marks and not (setup.promoted or setup.castling):
            squares = [at for at, piece in setup.men.items() if piece.letter not in (KING, PAWN)]
            setup = setup._replace(promoted=frozenset(at for at in squares if not rng.below(6)))
        if self._counters and not setup.counters:
            counters = [(1 + rng.below(w or 1), 1 + rng.below(b or 1)) for w, b in self._counters]
            setup = setup._replace(counters=tuple(counters))
        if self._has_walls and not setup.walls:
            rng.shuffle(empty := sorted(self._ground - men.keys()))
            count = 1 if self._has_duck else rng.below(len(empty) // 4 + 1)
            setup = setup._replace(walls=empty[:count])
        return setup

    def allow(self, start: Position) -> bool:
        """A check is taken to be impossible until a move has been seen that gives one."""
        if not could_arise(start):
            return False
        self._has_seen_check = self._has_seen_check or bool(start.checks())
        return self._has_seen_check or not start.checkers()


def could_arise(start: Position) -> bool:
    """Programs may differ on a position that no game of the variant reaches, and one in which a
    condition has already ended the game is often of that kind."""
    kings = (at for color in COLORS for at in start.royal_squares(color))
    is_at_home = all(at in realm(start.rules, start.men()[at]) for at in kings)
    has_men = all(map(start.men, COLORS))
    if left := start.clocks().get(MOVES_LEFT):
        anew = start.rules.position(start.setup()._replace(clocks={}), warn=lambda message: None)
        if left > anew.clocks()[MOVES_LEFT]:
            return False
    return bool(start.legal_moves()) and has_men and is_at_home and start.is_possible()


@lru_cache(maxsize=4)
def ground(rules: Rules) -> frozenset[int]:
    """The squares in play: all, unless men that jump keep to half of them, as in checkers."""
    start, squares = start_of(rules), frozenset(rules.board.squares)
    if "pockets" in rules.features or not any(isinstance(each, Jump) for each in rules.clauses):
        return squares
    walked = frozenset(at for piece in {*start.men.values()} for at in realm(rules, piece))
    return walked if 2 * len(walked) == len(squares) else squares


@lru_cache(maxsize=16)
def realm(rules: Rules, king: Piece) -> frozenset[int]:
    """The squares that a king can walk to from the start, such as a palace."""
    found = [square for square, piece in start_of(rules).men.items() if piece == king]
    for square in found:
        found += [at for at in rules.suppose({square: king}).reach(square) if at not in found]
    return frozenset(found or rules.board.squares)
