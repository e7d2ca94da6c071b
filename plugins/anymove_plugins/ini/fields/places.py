"""What each man may become, where it may stand, and where it may be dropped."""

from collections.abc import Iterator
from typing import Any

from anymove import Clause, Color, Forbid, Piece, Promotion
from anymove_plugins.ini.generators import plain_generator
from anymove_plugins.ini.roster import Roster
from anymove_plugins.pieces.palace import rays_of


def slot(piece: Piece) -> str:
    return f"{piece.color.name.lower()}.{piece.letter}"


def promotion_of(roster: Roster, piece: Piece) -> Promotion:
    settings, turn = roster.settings, roster.turn(piece.letter)
    zone = settings.zone(("promotionRegion", piece.color)) & roster.squares
    if not roster.is_pawn_like(piece):
        optional = not settings["mandatoryPiecePromotion"]
        return Promotion(turn, zone, optional, leaving=True) if turn else Promotion("", ())
    if settings["sittuyinPromotion"]:  # That is a move of its own.
        return Promotion(roster.promotions(piece), ())
    if piece.letter[1:]:
        raise settings.refusal("promotedPieceType", f"{piece.letter} also promotes as a pawn does")
    if settings["pieceDemotion"] and roster.promotions(piece):
        raise settings.refusal("pieceDemotion", "a pawn that became another kind cannot turn back")
    must_turn = _turns_as_piece(roster, piece) and settings["mandatoryPiecePromotion"]
    optional = not (settings["mandatoryPawnPromotion"] or must_turn)
    return Promotion(roster.promotions(piece) + turn, zone, optional)


def _turns_as_piece(roster: Roster, piece: Piece) -> bool:
    """Any man but the true pawn turns over on its way out of the zone too."""
    return bool(roster.turn(piece.letter)) and roster.kinds[piece.letter] != "pawn"


def _check_promotion(roster: Roster, piece: Piece) -> None:
    """A man has one `Promotion`, so its two ways to promote must be open on the same moves."""
    if roster.is_pawn_like(piece) and _turns_as_piece(roster, piece):
        zone = roster.settings.zone(("promotionRegion", piece.color)) & roster.squares
        rays = rays_of(plain_generator(roster, piece.letter))
        if not all(zone.issuperset(ray.squares) for at in zone for ray in rays(at, piece.color)):
            problem = f"{piece.letter} also promotes as a pawn does, and can leave the zone"
            raise roster.settings.refusal("promotedPieceType", problem)


def promoting(roster: Roster, pawns: set[Piece], usual: str) -> dict[str, Promotion]:
    found = {}
    for piece in roster.pieces:
        _check_promotion(roster, piece)
        last_rank = frozenset(roster.board.rank(-1, piece.color))
        default = Promotion(usual, last_rank) if piece in pawns else Promotion("", ())
        if (each := promotion_of(roster, piece)) != default:
            found[slot(piece)] = each
    return found


def _lively(roster: Roster, piece: Piece) -> frozenset[int]:
    """The squares that `immobilityIllegal` leaves to a piece."""
    if not roster.settings["immobilityIllegal"]:
        return roster.squares
    rays = rays_of(plain_generator(roster, piece.letter))
    return frozenset(
        at
        for at in roster.squares
        if any(ray.squares and ray.quiet and not ray.initial for ray in rays(at, piece.color))
    )


def stands(roster: Roster) -> dict[str, frozenset[int]]:
    zones = {}
    for piece in roster.pieces:
        zone = roster.region(piece)
        if roster.may_change(piece):
            zone &= _lively(roster, piece)
        zone |= roster.homes(piece)
        if zone != roster.squares:
            zones[slot(piece)] = zone
    return zones


def closed_squares(roster: Roster) -> Iterator[Clause]:
    """A man that cannot promote stays off the squares where it would have to, yet checks there."""
    for piece in (piece for piece in roster.pieces if not roster.may_change(piece)):
        promotion, alive = promotion_of(roster, piece), _lively(roster, piece)
        closed: Any = () if promotion.optional else promotion.zone
        if closed := {*closed, *(roster.squares - alive if alive else ())}:
            yield Forbid("entry", {piece.color: piece.letter}, {piece.color: closed})


def drop_zone(roster: Roster, piece: Piece) -> frozenset[int]:
    settings, kind, color = roster.settings, roster.kinds[piece.letter], piece.color
    zone = settings.zone(("dropRegion", color)) & roster.region(piece) & _lively(roster, piece)
    home = frozenset(roster.board.rank(0, color))
    if kind == "pawn" and not settings["promotionZonePawnDrops"]:
        zone -= settings.zone(("promotionRegion", color))
    if kind == "pawn" and not settings["firstRankPawnDrops"]:
        zone -= home
    return zone & home if kind == "rook" and settings["sittuyinRookDrop"] else zone


def pocket_fields(roster: Roster) -> dict[str, Any]:
    if not roster.has_pockets:
        return {}
    settings = roster.settings
    kings = {Piece(c, roster.royal[c]) for c in Color if roster.royal[c] not in roster.held(c)}
    pieces = [piece for piece in roster.pieces if not (piece.letter[1:] or piece in kings)]
    pieces += [piece for piece in roster.pieces if piece.letter[1:] and settings["dropPromoted"]]
    # With `twoBoards`, a captured man leaves for a board that is not ours, there to be a pawn.
    demotes = settings["twoBoards"] or (settings["capturesToHand"] and not settings["dropLoop"])
    return {
        "pockets": True,
        "marks_promoted": True if demotes and any(map(roster.promotions, pieces)) else None,
        "drops": {slot(p): drop_zone(roster, p) if settings["pieceDrops"] else () for p in pieces},
    }
