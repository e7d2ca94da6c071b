"""Kings, and men that are royal only while they are the last of their kind."""

from collections.abc import Iterator
from typing import Any

from anymove import Color, Condition, Decor, Move, Moves, Piece, Position, Setup, Variant, walk
from anymove_plugins.pieces.plain import STRAIGHT
from anymove_plugins.squares import around
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.generators import faces, own_rays, rays_of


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
    """The rays by which a king keeps the other off its lines capture nothing."""
    letter = army.royal[Color.WHITE]
    if not letter or not faces(army, letter):
        return
    usual, game = rays_of(army, letter), army.game
    has_other_flag = any(game["flagPiece", color] != ("king",) for color in Color)
    if army.guarded or (game["flagPieceSafe"] and has_other_flag):
        problem = "anymove cannot combine it with other men that must stay out of attack"
        raise game.refusal("flyingGeneral", problem)

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        def gaze(king: Piece, square: int) -> set[int]:
            own = {at for ray in own_rays(army, king, square, usual) for at in ray.squares}
            return {at for step in STRAIGHT for at in walk(square, step)} - own

        far = [{at: gaze(Piece(color, letter), at) for at in army.squares} for color in Color]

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


def last_men(army: Army) -> Iterator[Condition]:
    game, few = army.game, army.game["extinctionPieceCount"] + 1
    if not army.guarded:
        return
    on_checks = {"checking": True, "dropChecks": True, "checkCounting": False, "makpongRule": False}
    for key, usual in on_checks.items():
        if game[key] != usual:
            raise game.refusal(key, "anymove cannot apply it to men that are not always royal")

    def restrict(position: Position, moves: Moves) -> list[Move]:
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
            has_won = not after.men(color.other).keys() >= {*_flat(theirs)}
            return has_won or not _is_exposed(army, after, color, squares)

        return [move for move in moves if is_safe(move)]

    left = "the last" if few == 1 else f"one of the last {few}"
    description = f"Any {army.names(army.guarded)} that is {left} of its kind is royal."
    if game["dupleCheck"]:
        description += " It is check too when all of them are attacked at once."
    yield Condition("last-men", description=description, restrict=restrict, insufficient=False)
