"""Double steps, en passant, and the moves that restart the count of the move rule."""

from collections.abc import Callable, Iterator
from typing import Any

from anymove import (
    Color,
    Condition,
    Move,
    Moves,
    Piece,
    Position,
    Ray,
    Setup,
    Variant,
    file_of,
    rank_of,
)
from anymove_plugins.squares import around, own_rank
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.game import is_among
from anymove_plugins.variant_files.generators import rays_of
from anymove_plugins.variant_files.wording import by_side, where


def _reach(army: Army, piece: Piece, square: int, test: Callable[[Ray], bool]) -> set[int]:
    rays = rays_of(army, piece.letter)(square, piece.color)
    return {at for ray in rays if test(ray) for at in ray.squares}


def _walks(army: Army, piece: Piece, square: int) -> set[int]:
    return _reach(army, piece, square, lambda ray: ray.quiet and not ray.initial)


def _takes(army: Army, piece: Piece, square: int) -> set[int]:
    return _reach(army, piece, square, lambda ray: ray.capture)


def _zone(army: Army, color: Color) -> frozenset[int]:
    zone = army.game.zone(("doubleStepRegion", color)) & army.squares
    return zone if army.game["doubleStep"] else frozenset()


def _is_named(army: Army, piece: Piece, key: str) -> bool:
    return is_among(army.kinds[piece.letter], army.game[key, piece.color])


def _is_captor(army: Army, piece: Piece) -> bool:
    """It takes in passing only where it could not simply move."""
    if not (army.kinds[piece.letter] == "pawn" or _is_named(army, piece, "enPassantTypes")):
        return False
    return any(_takes(army, piece, at) - _walks(army, piece, at) for at in army.squares)


def _skips(army: Army, piece: Piece) -> dict[tuple[int, int], int]:
    """For each double step that can be taken in passing, the square that it passes over."""
    game, kind, skips = army.game, army.kinds[piece.letter], {}
    region = game.zone(("enPassantRegion", piece.color.other))
    for square in _zone(army, piece.color) if "i" in game.moves[kind] and region else ():
        first = _reach(army, piece, square, lambda ray: ray.initial and ray.quiet)
        for to in first - _walks(army, piece, square):
            common = around(square) & around(to)
            between = [at for at in common if _is_midway(square, at, to)]
            if not between:
                raise game.refusal(kind, "en passant needs a first move of two squares in a line")
            if between[0] in region:
                skips[square, to] = between[0]
    return skips


def _is_midway(first: int, middle: int, last: int) -> bool:
    return all(axis(first) + axis(last) == 2 * axis(middle) for axis in (file_of, rank_of))


def _en_passant(army: Army) -> tuple[dict[Piece, dict[tuple[int, int], int]], set[Piece]]:
    """The men that can be taken in passing, with their double steps, and those that take so."""
    captors = {piece for piece in army.pieces if _is_captor(army, piece)}
    armed = {piece.color.other for piece in captors}
    victims = {p: skips for p in army.pieces if p.color in armed and (skips := _skips(army, p))}
    exposed = {piece.color.other for piece in victims}
    return victims, {piece for piece in captors if piece.color in exposed}


def pawns(army: Army) -> Iterator[Condition]:
    game = army.game

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        victims, captors = _en_passant(army)
        men = {p for p in army.pieces if army.kinds[p.letter] == "pawn" or army.promotions(p)}
        men |= {*victims, *captors}
        steps: dict[tuple[int, Color], dict[int, int]] = {}
        for piece, skips in victims.items():
            for (square, to), skipped in skips.items():
                steps.setdefault((square, piece.color), {})[to] = skipped
        for piece in men if victims else ():
            for at in army.squares:
                walks, takes = _walks(army, piece, at), _takes(army, piece, at)
                is_armed = any(victim.color != piece.color for victim in victims)
                leaps = steps.get((at, piece.color), {}).keys()
                if (is_armed and walks & takes) or (walks | takes) & leaps:
                    problem = "anymove cannot tell its ordinary moves from those of en passant"
                    raise game.refusal(army.kinds[piece.letter], problem)
        if promoted := [piece for piece in men if piece.letter[1:]]:
            raise game.refusal(army.kinds[promoted[0].letter], "a promoted man cannot be a pawn")

        def restrict(position: Position, moves: Moves) -> Moves:
            if (square := position.en_passant) is None:
                return moves
            idle = (at for at, man in position.men(position.turn).items() if man in men - captors)
            return moves.without(moves.only(origins=idle, destinations=[square]))

        def promotes(position: Position, move: Move) -> bool:
            """A capture in passing never does, as in Fairy-Stockfish."""
            is_captor = position.piece_at(move.origin) in captors
            return not (is_captor and move.destination == position.en_passant)

        is_usual = all(
            army.kinds[piece.letter] == "pawn"
            and game.zone(("enPassantRegion", piece.color)) >= army.squares
            for piece in men
        )
        zones = [game.zone(("promotionRegion", color.other)) for color in Color]
        meet = any(zones[p.color].intersection(skips.values()) for p, skips in victims.items())
        if meet and game["mandatoryPawnPromotion"] and any(game["promotionLimit"].values()):
            problem = "anymove cannot limit a mandatory promotion where pawns take in passing"
            raise game.refusal("promotionLimit", problem)
        return {
            # With a `promotes`, a FEN may also have a pawn that is unpromoted in its zone.
            "promotes": promotes if meet or any(_may_be_in_zone(army, p) for p in men) else None,
            "pawns": {c: "".join(sorted(p.letter for p in men if p.color is c)) for c in Color},
            "en_passant": None if victims and variant.royal else bool(victims),
            "double_steps": None if is_usual else lambda at, color: steps.get((at, color), {}),
            "restrict": restrict if victims and men - captors else None,
            "home_rank_pawns": _may_be_at_home(army, men) or None,
            "tally": _clock(army, men) if game["nMoveRule"] else None,
        }

    steppers = [kind for kind in army.kinds.values() if "i" in game.moves[kind]]
    description = ""
    if steppers and not any(_zone(army, color) for color in Color):
        description = "There is no double step."
    elif steppers:
        description = f"A double step starts from {by_side(lambda c: where(army, _zone(army, c)))}."
        if not any(game["enPassantRegion", color] for color in Color):
            description += " There is no en passant."
    zones = {color: _zone(army, color) for color in Color}
    yield Condition("pawns", description=description, double_step_squares=zones, fit=fit)


def _may_be_at_home(army: Army, men: set[Piece]) -> bool:
    if army.game["firstRankPawnDrops"] or any(army.kinds[each.letter] != "pawn" for each in men):
        return True
    return any(man in men and not own_rank(at, man.color) for at, man in army.start.men.items())


def _may_be_in_zone(army: Army, pawn: Piece) -> bool:
    """Whether it starts where it would promote, or can be dropped there."""
    game, zone = army.game, army.game.zone(("promotionRegion", pawn.color))
    is_free = game["promotionZonePawnDrops"] or army.kinds[pawn.letter] != "pawn"
    return (game["pieceDrops"] and is_free) or pawn in map(army.start.men.get, zone)


def _clock(army: Army, men: set[Piece]) -> Any:
    """A function that mends the halfmove clock, if that of chess would be wrong.

    A promotion restarts it, and so does a move of `nMoveRuleTypes` that cannot be taken back.
    """
    named = {piece for piece in army.pieces if _is_named(army, piece, "nMoveRuleTypes")}
    walks = {(piece, at): _walks(army, piece, at) for piece in named for at in army.squares}
    returns = any(at in walks[piece, to] for (piece, at), ends in walks.items() for to in ends)
    is_final = not army.game["pieceDemotion"]
    if named == men and not returns and not (is_final and any(each[1:] for each in army.kinds)):
        return None

    def tally(before: Position, move: Move, after: Position) -> dict[str, int]:
        man = before.piece_at(move.origin)
        if not man or before.is_capture(move):
            return {}
        promotes = move.promotion and (is_final or move.promotion.isalpha())
        advances = man in named and move.origin not in walks[man, move.destination]
        clock = 0 if promotes or advances else before.halfmove_clock + 1
        return {"halfmove_clock": clock - after.halfmove_clock}

    return tally
