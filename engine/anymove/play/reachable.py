"""Where the men of a game can come to stand, and so which positions it could plausibly reach."""

from collections import Counter
from functools import cache, lru_cache

from anymove.board.piece import COLORS, Color, Piece, promoted_letter
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import BIT, squares_of
from anymove.conditions.clause import Clause
from anymove.conditions.clauses.effects.pocket import Pocket, Supply
from anymove.notation.fen import parse_fen
from anymove.pieces.man import Man
from anymove.pieces.roles import FIFTY_MOVES
from anymove.rules.internals import army_of
from anymove.rules.rules import Rules

# A place beyond all squares.
_POCKET = len(BIT)
_PLACES = [*BIT, 1 << _POCKET]

# For each piece that one man can become, the bitboard of the places where it can then be.
Realm = dict[Piece, int]


class Stock:
    """The men that a game starts with, each with its realm. Get it from `stock_of`."""

    def __init__(self, rules: Rules) -> None:
        self._army = army = army_of(rules)
        self._pocket = next((each for each in rules.clauses if isinstance(each, Pocket)), None)
        # As the variant writes it, which a swap may have made invalid.
        self.start = start = parse_fen(rules.variant.start, rules.board)
        # The halfmove clock from which some programs take a game for over.
        self.clock = army.roles.move_rule or FIFTY_MOVES
        # No one can tell where a condition's function sends a man, or what it makes of one.
        calls = army.referee.calls
        self._changes = bool(calls.after_move) or _has_function(*calls.after_capture)
        self._roams = _has_function(*calls.adds, *calls.choices, *calls.moves_as)
        self._span, self._homes = cache(Man.span), cache(self._origins)
        men = _men_of(start)
        for each in (each for each in rules.clauses if isinstance(each, Supply)):
            supplied = [(Piece(color, letter), _POCKET) for color in COLORS for letter in each.men]
            men += supplied * len(army.board.squares)
        self._sizes = Counter(men)
        self._realms = {man: self._realm(*man) for man in self._sizes}
        self.squares = {piece: self._squares(piece) for piece in army.men if self._squares(piece)}
        # What a composed position may have in its pockets, unless they start full.
        held = (p for realm in self._realms.values() for p in realm if realm[p] >> _POCKET)
        self.held = sorted({*held}) if self._pocket and not start.pockets else []

    def trimmed(self, setup: Setup) -> Setup:
        """Without the men that none of the start can have become. The earlier ones are kept."""
        taken: dict[tuple[Piece, int], list[tuple[Piece, int]]] = {man: [] for man in self._sizes}

        def account_for(man: tuple[Piece, int], tried: set[object]) -> bool:
            for home in (homes := self._homes(*man)):
                if len(taken[home]) < self._sizes[home]:
                    taken[home].append(man)
                    return True
            for home in (home for home in homes if home not in tried):
                tried.add(home)
                for index, rival in enumerate(taken[home]):
                    if account_for(rival, tried):
                        taken[home][index] = man
                        return True
            return False

        men = _men_of(setup)
        kept = [man for man in men if account_for(man, set())]
        return setup if len(kept) == len(men) else self._with_men(setup, kept)

    def has(self, men: dict[int, Piece]) -> bool:
        return self.trimmed(Setup(men)).men == men

    def throw(self, turn: Color, letters: tuple[str, ...], zone: int, rng: Rng) -> Setup:
        """The kings and some other men, most often few, and with some of `letters` among them.

        With a `zone`, they belong to the side to move and stand there, as far as they can.
        """
        rng.shuffle(stock := [*self._sizes.elements()])
        royal = self._army.roles.royal
        kings = [man for man in stock if man[0].letter in royal[man[0].color]]
        others = [man for man in stock if man not in kings][: len(self._army.board.squares) - 1]
        named = [man for man in stock if any(p.letter in letters for p in self._realms[man])]
        some = min(len(others), len(self._army.board.squares) // 2) or 1
        count = 1 + rng.below(1 + rng.below(some) if zone or rng.below(2) else 4)
        count = count if rng.below(16) else len(others)
        men, taken = [], 0
        for index, man in enumerate([*kings, *named[: rng.below(4)], *others[:count]]):
            realm = self._realms[man]
            pieces = [p for p in realm if p.letter in letters and index < len(kings) + 3]
            pieces = pieces or [p for p in realm if rng.below(4) == 0 or p.letter == man[0].letter]
            piece = rng.choice([p for p in pieces if zone and p.color == turn] or pieces)
            free = realm[piece] & self._army.full & ~taken
            free = (free & zone if piece.color == turn else 0) or free
            if piece in self.held and not rng.below(4):
                men.append((piece, _POCKET))
            elif free:
                men.append((piece, rng.choice([*squares_of(free)])))
                taken |= BIT[men[-1][1]]
        return self.trimmed(self._with_men(Setup({}, turn, pockets="" if self.held else None), men))

    def _with_men(self, setup: Setup, men: list[tuple[Piece, int]]) -> Setup:
        board = {self._army.board.labels[at]: piece for piece, at in men if at != _POCKET}
        pockets = "".join(str(piece) for piece, at in men if at == _POCKET)
        promoted = setup.promoted.intersection(board)
        return setup._replace(
            men=board, pockets=pockets or (setup.pockets and ""), promoted=promoted
        )

    def _origins(self, piece: Piece, place: int) -> list[tuple[Piece, int]]:
        return [home for home, realm in self._realms.items() if realm.get(piece, 0) >> place & 1]

    def _squares(self, piece: Piece) -> tuple[int, ...]:
        squares = 0
        for realm in self._realms.values():
            squares |= realm.get(piece, 0)
        return self._army.board.labelled(squares & self._army.full)

    def _realm(self, piece: Piece, place: int) -> Realm:
        realm, waiting = {piece: _PLACES[place]}, [(piece, place)]
        for each in waiting:
            for later, places in self._next(*each, is_promoted=each[0].letter != piece.letter):
                if new := places & ~realm.get(later, 0):
                    realm[later] = realm.get(later, 0) | new
                    waiting += [(later, at) for at in squares_of(new & self._army.full)]
                    waiting += [(later, _POCKET)] if new >> _POCKET else []
        return realm

    def _next(self, piece: Piece, place: int, is_promoted: bool) -> list[tuple[Piece, int]]:
        """What a man can become in one step, and where."""
        army, roles = self._army, self._army.roles
        if place == _POCKET:
            found = [(p, zone) for p, zone in roles.drops.items() if str(p)[-1] == str(piece)]
            others = [piece] if self._roams or self._changes else []
            return found + [(each, army.full & ~roles.misplaced.get(each, 0)) for each in others]
        man = army.men[piece][place]
        span = self._span(man)
        found = [(piece, span & (~man.promotes | man.optional))]
        promoted = [Piece(piece.color, promoted_letter(piece.letter, c)) for c in man.promotions]
        found += [(each, span & man.promotes) for each in promoted]
        if self._changes and not man.is_royal:
            promoted = [other for other, peers in army.men.items() if not peers[0].is_royal]
        if self._changes or self._roams:
            found += [(p, army.full & ~roles.misplaced.get(p, 0)) for p in [piece, *promoted]]
        if self._pocket and not man.is_king:
            is_marked = is_promoted and roles.marks_promoted
            gained = self._pocket.gained(army, piece, is_marked, piece.color.other)
            found += [(gained, _PLACES[_POCKET])] if gained else []
        return found


stock_of = lru_cache(maxsize=4)(Stock)


def _men_of(setup: Setup) -> list[tuple[Piece, int]]:
    symbols = filter(str.isalpha, setup.pockets or "")
    held = [(Piece(COLORS[symbol.islower()], symbol.lower()), _POCKET) for symbol in symbols]
    return [(piece, int(square)) for square, piece in setup.men.items()] + held


def _has_function(*calls: object) -> bool:
    return any(not isinstance(getattr(call, "__self__", None), Clause) for call in calls)
