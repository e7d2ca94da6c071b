"""A move generator for each man: its Betza notation, and what other keys make of that."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from anymove import Color, MoveGenerator, NotationError, Piece, Position, Ray, betza, walk
from anymove_plugins.pieces.plain import DIAGONAL, STRAIGHT
from anymove_plugins.squares import own_rank
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.keys import CUSTOM, KINDS, SIDES, mobility_key

Rays = Callable[[int, Color], Iterable[Ray]]

ORTHODOX = "pawn", "knight", "bishop", "rook", "queen", "king"


def generator_of(army: Army, letter: str) -> str | MoveGenerator:
    game, kind = army.game, army.kinds[letter]
    generator = plain = _plain(army, kind)
    if kind == "soldier" and (rank := game["soldierPromotionRank"]):
        generator = _late_sidestep(generator, rank)
    pieces = [Piece(color, letter) for color in Color]
    confined = [p for p in pieces if army.region(p) != army.squares and _strays(army, p)]
    if confined and re.search("[pg]", game.moves[kind]):
        problem = (
            "anymove cannot confine a hopper that promotes, starts outside or is a flying king"
        )
        raise game.refusal(mobility_key(kind, SIDES[confined[0].color]), problem)
    if kind == "janggiCannon":
        return _janggi_cannon(army, generator)
    if game["diagonalLines"] and (kind in ("rook", "soldier", "wazir") or _is_general(army, kind)):
        generator = _with_diagonals(army, generator, kind)
    if confined:
        generator = generator._replace(rays=confine(army, letter, _rays(generator)))
    if faces(army, letter):
        generator = _facing(army, generator, letter)
    is_orthodox = generator is plain and kind in ORTHODOX and game.moves[kind] == KINDS[kind]
    return kind if is_orthodox else generator


def rays_of(army: Army, letter: str) -> Rays:
    """As its notation has them, which tells where it can ever go."""
    return _rays(_plain(army, army.kinds[letter]))


def faces(army: Army, letter: str) -> bool:
    return bool(army.game["flyingGeneral"] and all(army.royal) and army.kinds[letter] == "king")


def _strays(army: Army, piece: Piece) -> bool:
    """Whether its rays must keep it in its region, since `stands` would let it attack beyond."""
    starts = {at for at, man in army.start.men.items() if man == piece}
    return army.may_change(piece) or faces(army, piece.letter) or not starts <= army.region(piece)


def _is_general(army: Army, kind: str) -> bool:
    return kind == "king" and army.game.moves[kind] == "W"


def _rays(generator: MoveGenerator) -> Rays:
    assert generator.rays
    return generator.rays


def _stays(square: int, color: Color) -> Iterable[Ray]:
    return ()


def _plain(army: Army, kind: str) -> MoveGenerator:
    text = army.game.moves[kind]
    if not text:
        return MoveGenerator("stone", _stays, description="Stays where it is put.")
    if army.start.missing and re.search("[pg]", text):
        raise army.game.refusal(kind, "anymove has no hop over a wall, and startFen has walls")
    name = re.sub("[A-Z]", r"-\g<0>", kind).lower()
    try:
        generator = betza(text, None if kind in CUSTOM or text != KINDS[kind] else name)
    except NotationError as error:
        raise army.game.refusal(kind, str(error)) from None
    words = generator.description.removesuffix(f" In Betza notation: {text}.")
    return generator._replace(description=words)


def _changed(generator: MoveGenerator, rays: Rays, more: str) -> MoveGenerator:
    return generator._replace(rays=rays, description=f"{generator.description} {more}")


def _late_sidestep(generator: MoveGenerator, rank: int) -> MoveGenerator:
    early, late = _rays(betza("fW")), _rays(generator)

    def rays(square: int, color: Color) -> Iterable[Ray]:
        return (late if own_rank(square, color) >= rank else early)(square, color)

    return _changed(generator, rays, f"It goes sideways only from its side's rank {rank + 1} on.")


def _palace_lines(lines: frozenset[int], square: int) -> list[tuple[tuple[int, int], list[int]]]:
    ways = ((step, [*takewhile(lines.__contains__, walk(square, step))]) for step in DIAGONAL)
    return list(ways) if square in lines else []


def _with_diagonals(army: Army, generator: MoveGenerator, kind: str) -> MoveGenerator:
    lines, usual = army.game.zone("diagonalLines"), _rays(generator)

    def rays(square: int, color: Color) -> Iterator[Ray]:
        yield from usual(square, color)
        for (_, ranks), way in _palace_lines(lines, square):
            if kind != "soldier" or ranks == color.forward:
                yield Ray(way if kind == "rook" else way[:1])

    return _changed(generator, rays, "It also follows the palace's diagonals.")


def _janggi_cannon(army: Army, generator: MoveGenerator) -> MoveGenerator:
    lines, cannons = army.game.zone("diagonalLines"), army.letters(["janggiCannon"])

    def targets(position: Position, square: int) -> Iterator[int]:
        diagonals = (way for _, way in _palace_lines(lines, square))
        for way in (*(walk(square, step) for step in STRAIGHT), *diagonals):
            has_hopped = False
            for target in way:
                man = position.piece_at(target)
                if man and man.letter in cannons:
                    break
                if has_hopped and not (man and man.color is position.turn):
                    yield target
                if man and has_hopped:
                    break
                has_hopped |= bool(man)

    description = f"{generator.description} It neither hops over nor takes its own kind."
    return MoveGenerator(generator.name, targets=targets, description=description)


def confine(army: Army, letter: str, usual: Rays) -> Rays:
    """The same rays, which may cross squares outside the man's region but not stop on them."""
    regions = [army.region(Piece(color, letter)) for color in Color]

    def rays(square: int, color: Color) -> Iterator[Ray]:
        for ray in usual(square, color):
            if regions[color].issuperset(squares := [*ray.squares]):
                yield ray
                continue
            for n, at in enumerate(squares):
                if at in regions[color]:
                    yield ray._replace(squares=[at], gate=[*ray.gate, *squares[:n]])

    return rays


def _facing(army: Army, generator: MoveGenerator, letter: str) -> MoveGenerator:
    """Each king attacks along the lines to the other, so that pins keep them from facing."""
    usual = _rays(generator)

    def rays(square: int, color: Color) -> Iterator[Ray]:
        yield from usual(square, color)
        for step in STRAIGHT:
            if not army.region(Piece(color.other, letter)).isdisjoint(way := walk(square, step)):
                yield Ray(way, quiet=False)

    return _changed(generator, rays, "It may not face the other king along an open line.")
