"""A section's rules in words. Clauses have their own sentences, and these are for the rest."""

from collections.abc import Iterator

from anymove import Color, Piece, Variant, Words
from anymove_plugins.ini.fields.castling import castling_fields
from anymove_plugins.ini.fields.pawns import double_step_zones
from anymove_plugins.ini.fields.places import promotion_of
from anymove_plugins.ini.roster import Roster
from anymove_plugins.ini.values import FILE_NAMES
from anymove_plugins.variants.orthodox import PIECES


def sentences(roster: Roster, variant: Variant) -> Iterator[str]:
    settings, words = roster.settings, Words(variant)
    yield f"The board has {settings.files} by {settings.ranks} squares."
    for letter, man in variant.pieces.items():
        if man != PIECES.get(letter):
            yield f"{letter.upper()}: {f'A {man}.' if isinstance(man, str) else man.description}"
        regions = {color: roster.region(Piece(color, letter)) for color in Color}
        if any(region != roster.squares for region in regions.values()):
            yield f"{letter.upper()} stays on {words.zone(regions)}."
    if any(roster.royal) and roster.royal != ["k", "k"]:
        yield f"{words.men(dict(zip(Color, roster.royal, strict=True)))} is royal.".capitalize()
    elif not (any(roster.royal) or roster.guarded):
        yield "There is no check."
    yield from _promotions(roster, words)
    if any("i" in settings.moves[kind] for kind in roster.kinds.values()):
        zone = words.zone(double_step_zones(roster))
        yield (
            "There is no double step."
            if zone == "no square"
            else f"A double step starts from {zone}."
        )
        if zone != "no square" and not any(settings.zones("enPassantRegion").values()):
            yield "There is no en passant."
    if men := (castling := castling_fields(roster)).get("castling_men", "").upper():
        files = " or the ".join(f"{FILE_NAMES[file]}-file" for file in castling["castling_files"])
        yield f"{men[0]} castles with {' or '.join(men[1:])}, to the {files}."
    elif any(roster.royal):
        yield "There is no castling."
    if settings["pieceDrops"]:
        zone = words.zone(settings.zones("dropRegion"))
        yield "In place of a move, a side may drop a man."
        if zone != "any square":
            yield f"A man is dropped only on {zone}."
        if settings["dropPromoted"]:
            yield "A man may be dropped in its + form."
        if roster.letters(["pawn"]) and not settings["firstRankPawnDrops"]:
            yield "No pawn is dropped on its first rank."
        if roster.letters(["pawn"]) and not settings["promotionZonePawnDrops"]:
            yield "No pawn is dropped where it would promote."
    if settings["twoBoards"]:
        yield "This is one of two boards: what the other passes over comes only by the FEN."
    is_clause = settings.is_users("nMoveRule") or settings["materialCounting"]
    if (moves := settings["nMoveRule"]) != 50 and not (moves and is_clause):
        yield f"The fifty-move rule takes {moves} moves." if moves else "There is no move rule."
    if not settings["nFoldRule"]:
        yield "Repetition is no draw."


def _promotions(roster: Roster, words: Words) -> Iterator[str]:
    settings, zone = roster.settings, words.zone(roster.settings.zones("promotionRegion"))
    for letter in roster.kinds:
        own = {color: promotion_of(roster, Piece(color, letter)) for color in Color}
        to = {c: each.to.replace("+", f"+{letter}") for c, each in own.items() if not each.leaving}
        if any(to.values()) and any(letter in roster.starting(color) for color in Color):
            is_forced = settings["mandatoryPawnPromotion"] and not settings["sittuyinPromotion"]
            verb = "must" if is_forced else "may"
            sides = [color for color in Color if letter in roster.starting(color)]
            side = sides[0] if len(sides) == 1 else None
            where = words.zone(settings.zones("promotionRegion"), side)
            yield f"On {where}, {letter.upper()} {verb} promote to {words.men(to, side=side)}."
    if any(letter[1:] for letter in roster.kinds):
        verb = "must" if settings["mandatoryPiecePromotion"] else "may"
        back = ", or turn back from it" if settings["pieceDemotion"] else ""
        yield f"On a move into, in or out of {zone}, a man {verb} turn into its + form{back}."
    if settings["immobilityIllegal"]:
        yield "No man may come to stand where it could never move again."
