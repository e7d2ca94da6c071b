"""Kings, and men that are royal only while they are the last of their kind."""

from collections.abc import Container, Iterator
from functools import lru_cache
from typing import Any

from anymove import (
    Color,
    Condition,
    Decor,
    Move,
    Moves,
    Piece,
    Position,
    Rules,
    Setup,
    Variant,
    walk,
)
from anymove_plugins.pieces.plain import STRAIGHT
from anymove_plugins.squares import around
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.generators import confine, faces, rays_of


def variant_royal(army: Army) -> str | None:
    letter = army.royal[Color.WHITE] or army.royal[Color.BLACK]
    return None if letter in ("", "p") else letter


def kings(army: Army) -> Iterator[Condition]:
    if army.royal != [variant_royal(army) or ""] * 2:
        names = [letter.upper() or "no man" for letter in army.royal]
        description = f"For White {names[0]} is royal, and for Black {names[1]}."
        royal = dict(zip(Color, army.royal, strict=True))
        yield Condition("kings", description=description, royal=royal)
    elif not any(army.royal):
        yield Condition("kings", description="" if army.guarded else "There is no check.")
    elif army.royal[0] != "k":
        yield Condition("kings", description=f"{army.royal[0].upper()} is royal.")


def palaces(army: Army) -> Iterator[Condition]:
    regions = [army.region(Piece(color, army.royal[color])) for color in Color if army.royal[color]]
    if squares := {at for region in regions if region != army.squares for at in region}:
        decor = Decor({"palace": sorted(squares)})
        yield Condition("palaces", decor=lambda position: decor)


def facing_kings(army: Army) -> Iterator[Condition]:
    """A king attacks along its rank and file to keep the other off them, but takes nothing so."""
    letter = army.royal[Color.WHITE]
    if not letter or not faces(army, letter):
        return
    rays, game = confine(army, letter, rays_of(army, letter)), army.game
    has_other_flag = any(game["flagPiece", color] != ("king",) for color in Color)
    if army.guarded or (game["flagPieceSafe"] and has_other_flag):
        problem = "anymove cannot combine it with other men that must stay out of attack"
        raise game.refusal("flyingGeneral", problem)

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        def gaze(square: int, color: Color) -> set[int]:
            own = {at for ray in rays(square, color) for at in ray.squares}
            return {at for step in STRAIGHT for at in walk(square, step)} - own

        far = [{at: gaze(at, color) for at in army.squares} for color in Color]

        def restrict(position: Position, moves: Moves) -> Moves:
            color = position.turn
            for king in position.royal_squares(color):
                if seen := far[color][king].intersection(position.reach(king)):
                    foes = [at for at in seen if (m := position.piece_at(at)) and m.color != color]
                    return moves.without(moves.only(origins=[king], destinations=foes))
            return moves

        return {"restrict": restrict}

    yield Condition("facing-kings", fit=fit)


def _royals(army: Army, position: Position, color: Color) -> dict[str, list[int]]:
    few = army.game["extinctionPieceCount"] + 1
    found = {kind: army.squares_of(position, color, (kind,)) for kind in army.guarded}
    return {kind: squares for kind, squares in found.items() if len(squares) <= few}


def _is_exposed(army: Army, position: Position, color: Color, royals: list[int]) -> bool:
    """Whether one of `royals` is attacked or, with `dupleCheck`, every man of their kinds."""

    def is_attacked(square: int) -> bool:
        if not position.attackers(square, color.other):
            return False
        theirs = _royals(army, position, color.other) if army.game["blastOnCapture"] else {}
        return all(around(square).isdisjoint(squares) for squares in theirs.values())

    everyone = army.squares_of(position, color, army.guarded) if army.game["dupleCheck"] else []
    return any(map(is_attacked, royals)) or (bool(everyone) and all(map(is_attacked, everyone)))


def _flat(royals: dict[str, list[int]]) -> list[int]:
    return [square for squares in royals.values() for square in squares]


def is_in_check(army: Army, position: Position) -> bool:
    if position.checkers() or not army.guarded:
        return bool(position.checkers())
    color = position.turn
    return _is_exposed(army, position, color, _flat(_royals(army, position, color)))


@lru_cache(maxsize=1 << 16)
def _in_the_way(rules: Rules, man: Piece, square: int, target: int) -> frozenset[int]:
    """The squares whose men decide whether this one attacks `target`. With no rays, it is all."""
    rays = rules.rays(man, square)
    ways = (way for ray in rays if target in (way := [*ray.gate, *ray.squares]))
    inner = (at for way in ways for at in way[: way.index(target)])
    return frozenset(inner if rays else rules.board.squares)


def _risky_squares(army: Army, position: Position) -> Container[int]:
    """A plain move that touches none of these cannot expose a man that is or may become royal."""
    color, rules = position.turn, position.rules
    has_effects = army.game["blastOnCapture"] or rules.added_conditions
    if has_effects or position.en_passant is not None or is_in_check(army, position):
        return army.squares
    own = army.squares_of(position, color, army.guarded)
    enemies = position.men(color.other).items()
    lines = (_in_the_way(rules, man, at, target) for at, man in enemies for target in own)
    castlers = army.squares_of(position, color, army.game["castlingKingPiece", color])
    return {*own, *castlers}.union(*lines)


def last_men(army: Army) -> Iterator[Condition]:
    game, few = army.game, army.game["extinctionPieceCount"] + 1
    if not army.guarded:
        return
    for key in "checking", "dropChecks", "checkCounting", "makpongRule", "shatarMateRule":
        if game[key] != (key in ("checking", "dropChecks")):
            raise game.refusal(key, "anymove cannot apply it to men that are not always royal")

    def restrict(position: Position, moves: Moves) -> Moves:
        color = position.turn
        ours, theirs = (_royals(army, position, each) for each in (color, color.other))

        def is_safe(move: Move) -> bool:
            after, shifts, royals = position.play(move), position.shifts(move), dict(ours)
            if kind := army.kinds.get(move.drop or move.promotion or ""):
                royals[kind] = _royals(army, after, color).get(kind, [])
            squares = [shifts.get(at, at) for at in _flat(royals)]
            if len(shifts) > 1 and move.origin in _flat(ours):
                way = position.rules.castling(*shifts)
                if _is_exposed(army, position, color, [way.king, *way.crossed]):
                    return False
            if not all(map(after.piece_at, squares)):
                return False
            has_won = not all(map(after.piece_at, _flat(theirs)))
            return has_won or not _is_exposed(army, after, color, squares)

        risky = _risky_squares(army, position)
        doubtful = (
            move
            for move in moves
            if move.origin in risky or move.destination in risky or move.drop or move.promotion
        )
        return moves.without(move for move in doubtful if not is_safe(move))

    def mark_check(position: Position, move: Move, san: str) -> str:
        return san + "+" * (san[-1] not in "+#" and is_in_check(army, position.play(move)))

    left = "the last" if few == 1 else f"one of the last {few}"
    description = f"Any {army.names(army.guarded)} that is {left} of its kind is royal."
    if game["dupleCheck"]:
        description += " It is check too when all of them are attacked at once."
    yield Condition(
        "last-men",
        description=description,
        restrict=restrict,
        insufficient=False,
        write_san=mark_check,
    )
