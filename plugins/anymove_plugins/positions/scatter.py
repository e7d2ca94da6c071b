"""Men thrown on the board."""

import re
from collections.abc import Callable
from itertools import product
from typing import Annotated

from anymove import (
    Color,
    DropLimit,
    Jump,
    OptionError,
    Piece,
    Position,
    PositionError,
    PositionGenerator,
    Rng,
    Rules,
    Setup,
    Wall,
    file_of,
    hookimpl,
    parse_fen,
)
from anymove_plugins.positions.deal import deal
from anymove_plugins.positions.orthodoxy import has_possible_checks, is_orthodox, promotions
from anymove_plugins.positions.setups import attempt
from anymove_plugins.positions.spans import parse_span
from anymove_plugins.squares import shade

PATIENCE = 30_000
TURNS = {"w": [Color.WHITE], "b": [Color.BLACK], None: list(Color)}


def scatter(
    rules: Rules,
    material: Annotated[str | None, "White's men and Black's, such as KRPvKR"] = None,
    men: Annotated[str | None, "N or MIN-MAX men, kings included, out of the armies"] = None,
    turn: Annotated[str | None, "w or b; otherwise either"] = None,
) -> Callable[[Rng], Position]:
    """Every valid position of the material is equally likely. Both full armies by default."""
    if turn not in TURNS:
        raise OptionError(f'--turn must be "w" or "b", not {str(turn)[:40]!r}')
    if material is not None and men is not None:
        raise OptionError("give --material or --men, not both")
    orthodox = is_orthodox(rules)
    if material is None:
        # Read from the FEN, since swapped pieces may make the start position itself invalid.
        board, _, pockets = rules.variant.start.split()[0].partition("[")
        is_unplaced = not {*board.lower()} & {*rules.royal_letters(Color.BLACK)}
        symbols = re.findall(r"\+?[A-Za-z]", board + pockets if is_unplaced else board)
        armies = [Piece(Color(symbol.islower()), symbol.lower()) for symbol in symbols]
    else:
        armies = parse_material(material, rules, orthodox)
    kings = [piece for piece in armies if piece.letter in rules.royal_letters(piece.color)]
    others = [piece for piece in armies if piece not in kings]
    sizes = None if men is None else parse_span(men, "men", max(len(kings), 1), len(armies))
    squares = len(rules.board.squares)
    is_stocked = material is None and len(armies) > squares  # As flipello's pockets are.
    if is_stocked:
        sizes = parse_span(men or f"1-{squares}", "men", 1, squares)
    ground, has_walls = squares_in_play(rules), "walls" in rules.features
    whole = Handful(armies, rules, orthodox, ground)

    def draw(rng: Rng) -> Position:
        handful, pockets = whole, None
        if sizes:
            part = others.copy()
            rng.shuffle(part)
            count = rng.choice(sizes) - len(kings)
            handful = Handful(kings + part[:count], rules, orthodox, ground)
            pockets = "".join(map(str, part[count:])) if is_stocked else None
        # Mending a bad throw would favour some positions, so each try starts from nothing.
        for _ in range(PATIENCE):
            if (thrown := handful.throw(rng)) is not None:
                setup = Setup(thrown, rng.choice(TURNS[turn]), pockets=pockets)
                position = attempt(rules, with_walls(rules, setup, rng) if has_walls else setup)
                if position and (
                    has_possible_checks(position, thrown) if orthodox else position.is_possible()
                ):
                    return position
        try:  # Under conditions, the fault may be another than check.
            rules.position(Setup(thrown or {}, rng.choice(TURNS[turn])))
        except PositionError as error:
            reason = f", as in: {error}" if thrown else ""
        else:
            reason = ""
        raise OptionError(f"gave up: none of {PATIENCE} throws of this material was valid{reason}")

    return draw


def squares_in_play(rules: Rules) -> set[int]:
    """All, unless men that jump start on one shade and cannot leave it, as in checkers."""
    men = parse_fen(rules.variant.start, rules.board).men
    shades = {*map(shade, men)}
    has_jumps = any(isinstance(each, Jump) for each in rules.clauses)
    if len(shades) != 1 or "pockets" in rules.features or not has_jumps:
        return {*rules.board.squares}
    for (at, man), letter in product(men.items(), rules.variant.pieces):
        shades.update(map(shade, rules.suppose({at: Piece(man.color, letter)}).reach(at)))
    return {at for at in rules.board.squares if shade(at) in shades}


def with_walls(rules: Rules, setup: Setup, rng: Rng) -> Setup:
    """The one duck, or else walls on up to half of the empty squares."""
    rng.shuffle(empty := [at for at in rules.board.squares if at not in setup.men])
    has_duck = any(isinstance(each, Wall) and each.place == "duck" for each in rules.clauses)
    return setup._replace(walls=empty[: 1 if has_duck else rng.below(len(empty) // 2 + 1)])


class Handful:
    """Some men, in the order in which they are thrown: those that rules confine to a zone, pawns,
    bishops, and the rest."""

    def __init__(self, men: list[Piece], rules: Rules, orthodox: bool, ground: set[int]) -> None:
        board = rules.board
        kinds = {*men} if rules.conditions else ()
        zones = {piece: [at for at in rules.stands(piece) if at in ground] for piece in kinds}
        for pawn in [each for each in kinds if each.letter == "p" and ground < {*board.squares}]:
            zones[pawn] = [at for at in zones[pawn] if at not in board.rank(-1, pawn.color)]
        limits = (each for each in rules.clauses if isinstance(each, DropLimit))
        self.per_file = {each.men: each.per_file for each in limits if each.per_file < board.ranks}
        confined = [p for p in men if p in zones and len(zones[p]) < len(board.squares)]
        confined += [p for p in men if p.letter in self.per_file and p not in confined]
        self.confined = sorted(((zones[p], p) for p in confined), key=lambda pair: len(pair[0]))
        men = [piece for piece in men if piece not in confined]
        self.back_ranks = board.rank(0) + board.rank(-1)
        self.inner = sorted({*board.squares}.difference(self.back_ranks))
        self.men = sorted(men, key=lambda piece: (piece.letter != "p", piece.letter != "b", piece))
        self.pawns = sum(piece.letter == "p" for piece in men)
        self.bishops = []
        for color in Color:
            letters = [piece.letter for piece in men if piece.color is color]
            # With no pawn left to account for it, the bishops cannot all share a colour.
            mixed = orthodox and letters.count("p") + promotions(letters) == 8
            self.bishops.append((letters.count("b"), mixed))

    def throw(self, rng: Rng) -> dict[int, Piece] | None:
        thrown: dict[int, Piece] = {}
        for zone, piece in self.confined:
            left = [square for square in zone if square not in thrown]
            if most := self.per_file.get(piece.letter):
                files = [file_of(square) for square, man in thrown.items() if man == piece]
                left = [square for square in left if files.count(file_of(square)) < most]
            if not left:
                return None
            thrown[rng.choice(left)] = piece
        free, ends = [*self.inner], [*self.back_ranks]
        for square in thrown:
            (free if square in free else ends).remove(square)
        on_ends = max(self.pawns - len(free), 0)  # Only stones are ever so many.
        if len(self.men) > len(free) + len(ends):
            return None
        squares = deal(free, self.pawns - on_ends, rng)
        if on_ends:
            squares += deal(ends, on_ends, rng)
        free += ends
        for count, mixed in self.bishops:
            dealt = deal(free, count, rng)
            if mixed and count > 1 and len(set(map(shade, dealt))) == 1:
                return None
            squares += dealt
        squares += deal(free, len(self.men) - len(squares), rng)
        return thrown | dict(zip(squares, self.men, strict=True))


def parse_material(text: str, rules: Rules, orthodox: bool) -> list[Piece]:
    match = re.fullmatch(r"([A-Za-z]{0,256}?)(?:vs|v|V)([A-Za-z]{0,256})", text.strip())
    if not match:
        raise OptionError(f"--material must look like KRPvKR, not {text[:40]!r}")
    variant = rules.variant
    men = []
    for color, letters in zip(Color, map(str.lower, match.groups()), strict=True):
        if unknown := set(letters) - set(variant.pieces):
            known = "".join(variant.pieces).upper()
            raise OptionError(f"--material has {min(unknown).upper()}, which is none of {known}")
        if variant.royal and not rules.conditions and letters.count(variant.royal) != 1:
            raise OptionError(f"--material must give {color} exactly one king")
        pawns, promoted = letters.count("p"), promotions(letters)
        if orthodox and pawns + promoted > 8:
            raise OptionError(
                f"--material is impossible: {color} has {pawns} pawns and {promoted} promoted "
                "pieces, but starts with 8 pawns"
            )
        men += [Piece(color, letter) for letter in sorted(letters)]
    squares, pawns = len(rules.board.squares), sum(piece.letter == "p" for piece in men)
    if len(men) > squares or pawns > squares - 2 * rules.board.files:
        raise OptionError("--material has more men than there are squares for them")
    return men


@hookimpl
def anymove_position_generators() -> list[PositionGenerator]:
    return [PositionGenerator("scatter", scatter)]
