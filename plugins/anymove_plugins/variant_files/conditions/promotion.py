"""What each man may become, and where it may stand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from anymove import (
    Color,
    Condition,
    Move,
    Moves,
    Piece,
    Position,
    PositionError,
    Promotion,
    Setup,
    Variant,
    square_name,
)
from anymove_plugins.variant_files.army import Army
from anymove_plugins.variant_files.generators import faces, rays_of
from anymove_plugins.variant_files.wording import by_side, where


def slot(piece: Piece) -> str:
    return f"{piece.color.name.lower()}.{piece.letter}"


def lively(army: Army, piece: Piece) -> frozenset[int]:
    """The squares that `immobilityIllegal` leaves to a piece."""
    if not army.game["immobilityIllegal"]:
        return army.squares
    rays = rays_of(army, piece.letter)
    return frozenset(
        at
        for at in army.squares
        if any(ray.squares and ray.quiet and not ray.initial for ray in rays(at, piece.color))
    )


def _promotion(army: Army, piece: Piece) -> Promotion | None:
    game, kind = army.game, army.kinds[piece.letter]
    zone = game.zone(("promotionRegion", piece.color)) & army.squares
    turn = army.turn(piece.letter)
    if not army.is_pawn_like(piece):
        return Promotion(turn, zone, not game["mandatoryPiecePromotion"], True) if turn else None
    if (turn and kind != "pawn") or piece.letter[1:]:
        raise game.refusal("promotedPieceType", f"{piece.letter} also promotes as a pawn does")
    to = army.promotions(piece) + turn
    if game["pieceDemotion"] and to != turn:
        raise game.refusal("pieceDemotion", "a pawn that became another kind cannot turn back")
    return Promotion(to, zone, not game["mandatoryPawnPromotion"])


def _choices(army: Army, table: dict[Piece, Promotion]) -> Any:
    game = army.game

    def is_open(position: Position, move: Move, man: Piece, choice: str) -> bool:
        needs_capture = choice in "+-" and game["piecePromotionOnCapture"]
        if needs_capture and not position.piece_at(move.destination):
            return False
        kind = army.kinds.get({"+": f"+{man.letter}"}.get(choice, choice), "")
        limit = game["promotionLimit"].get(kind)
        return not limit or len(army.squares_of(position, man.color, (kind,))) < limit

    def choices(position: Position, move: Move) -> list[str] | None:
        man = position.piece_at(move.origin)
        if not man or not (each := table.get(man)) or not each.to:
            return None
        zone: Any = each.zone
        if move.destination not in zone and not (each.leaving and move.origin in zone):
            return None
        offered = [choice for choice in each.to if is_open(position, move, man, choice)]
        return [""] * (each.optional or (each.leaving and not offered)) + offered

    return choices


def promotion(army: Army) -> Iterator[Condition]:
    game = army.game
    table = {piece: each for piece in army.pieces if (each := _promotion(army, piece))}
    is_limited = game["piecePromotionOnCapture"] or any(game["promotionLimit"].values())

    def fit(variant: Variant, start: Setup) -> dict[str, Any]:
        # Where a man may not stand, it gives no check either, unless it could promote there.
        # Squares that it attacks but may not enter are `barred` move by move.
        stands, barred = {}, {}
        for piece in (piece for piece in army.pieces if not faces(army, piece.letter)):
            region, alive, each = army.region(piece), lively(army, piece), table.get(piece)
            stands[piece] = region & alive if army.may_change(piece) else region
            if not army.may_change(piece):
                forced: Any = each.zone if each and not each.optional else frozenset()
                barred[piece] = forced | (army.squares - alive if alive else frozenset())
        for square, man in start.men.items():
            if man in stands:
                stands[man] |= {square}
        barred = {piece: squares for piece, squares in barred.items() if squares}

        def restrict(position: Position, moves: Moves) -> Moves:
            for square, man in position.men(position.turn).items():
                if man in barred:
                    closed = barred[man] - {square}
                    moves = moves.without(moves.only(origins=[square], destinations=closed))
            return moves

        def read_setup(setup: Setup) -> Setup:
            """A flying king attacks beyond its region, so `stands` cannot keep it there."""
            for square, man in setup.men.items():
                is_confined = man in army.pieces and faces(army, man.letter)
                if is_confined and square not in army.region(man) and start.men.get(square) != man:
                    raise PositionError(f'"{man}" cannot stand on {square_name(square)}')
            return setup

        return {
            "read_setup": read_setup if game["flyingGeneral"] else None,
            "stands": {slot(p): zone for p, zone in stands.items() if zone != army.squares},
            "restrict": restrict if barred else None,
        }

    promoting = {slot(piece): Promotion("", ()) for piece in army.pieces} | {
        slot(piece): replace(each, optional=each.optional or (is_limited and each.leaving))
        for piece, each in table.items()
    }
    yield Condition(
        "promotion",
        description=" ".join(_sentences(army, table)),
        promoting=promoting,
        choices=_choices(army, table) if is_limited else None,
        fit=fit,
    )


def _sentences(army: Army, table: dict[Piece, Promotion]) -> Iterator[str]:
    game = army.game
    zones = by_side(lambda color: where(army, game.zone(("promotionRegion", color))))
    for letter in army.kinds:
        pieces = [Piece(color, letter) for color in Color]
        if any(army.region(piece) != army.squares for piece in pieces):
            regions = by_side(lambda c: where(army, army.region(pieces[c])))  # noqa: B023
            yield f"{letter.upper()} stays on {regions}."
    pawns = {p: each for p, each in table.items() if each.to and not each.leaving}
    pawns = {piece: each for piece, each in pawns.items() if army.occurs(piece)}
    for piece, each in pawns.items():
        twin = pawns.get(Piece(piece.color.other, piece.letter))
        is_shared = twin is not None and twin.to == each.to
        if not (is_shared and piece.color):
            own = where(army, game.zone(("promotionRegion", piece.color)))
            place, owner = (zones, "") if is_shared else (own, f"{piece.color}'s ")
            names = ", ".join(each.to).replace("+", f"+{piece.letter}").upper()
            verb = "may" if each.optional else "must"
            yield f"On {place}, {owner}{piece.letter.upper()} {verb} promote to {names}."
    if any(each.leaving for each in table.values()):
        verb = "must" if game["mandatoryPiecePromotion"] else "may"
        move = "capture" if game["piecePromotionOnCapture"] else "move"
        back = ", or turn back from it" * game["pieceDemotion"]
        yield f"On a {move} into, in or out of {zones}, a man {verb} turn into its + form{back}."
    limits = [(army.names([kind]), most) for kind, most in game["promotionLimit"].items() if most]
    if listed := ", ".join(f"{most} {name}" for name, most in limits if name != "nothing"):
        yield f"No promotion gives a side more than {listed}."
    if game["immobilityIllegal"]:
        yield "No man may come to stand where it could never move again."
