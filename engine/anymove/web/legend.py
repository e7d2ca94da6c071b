"""A game's rules as JSON: each in a line, and how every man moves."""

from collections.abc import Collection
from typing import Any

from anymove.board.errors import PluginError
from anymove.board.piece import COLORS, SLOT_NAMES, Piece, promoted_letter
from anymove.board.variant import slots_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import CONDITION, MOVE_GENERATOR, VARIANT
from anymove.host.selection import catalog_of
from anymove.offers.move_generator import BETZA
from anymove.play.piece_diagram import PieceDiagram, piece_diagram
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.web.views import View, names_of

_LONGEST_BADGE = 6
_REFUSED = "Cannot be played"
_DIAGRAM_PARTS = "friends", "enemies", "moves", "captures"


def legend_view(rules: Rules, unswapped: Rules, start: Position) -> View:
    """`kinds` has an entry for each FEN letter, and `legend` a short one for each slot's."""
    catalog, slots = catalog_of(rules), slots_of(rules.variant)
    pieces = {Piece(color, letter): slot for slot, letter in slots.items() for color in COLORS}
    names = {*catalog.names(MOVE_GENERATOR), *map(rules.generator, pieces)}
    changed = rules.unorthodox_slots()
    occurring = _occurring(start)
    kinds: dict[str, View] = {}
    for piece, slot in pieces.items():
        name, own = rules.generator(piece), unswapped.generator(piece)
        usual = SLOT_NAMES.get(piece.letter)
        diagram, promotions = piece_diagram(rules, piece), _promotions(rules, piece)
        is_held = piece.letter in rules.pocket_letters(piece.color)
        kinds[str(piece)] = {
            "slot": slot,
            "generator": name,
            "fairy": not (name == usual or (own == usual and slot not in changed)),
            "own": own,
            "royal": piece.letter in rules.royal_letters(piece.color),
            "badge": badge(name, names),
            "description": _describe_generator(rules, name),
            "diagram": _diagram_view(diagram),
            "stone": is_held and not (diagram.moves or diagram.captures),
            "occurs": piece in occurring,
            "promotions": [str(each) for each in promotions],
        }
    legend = {
        letter: {key: kinds[letter.upper()][key] for key in ("slot", "generator", "fairy")}
        for letter in slots.values()
    }
    return {"legend": legend, "kinds": kinds, "descriptions": _describe_rules(rules, catalog)}


def badge(name: str, names: Collection[str]) -> str:
    """A short name whole, or else a start of it that no other has, with a number if need be."""
    labels = {each: each.removeprefix(BETZA) for each in sorted(names)}
    if len(labels[name]) <= _LONGEST_BADGE:
        return labels[name]
    stem = labels[name][: _LONGEST_BADGE - 1]
    rivals = [each for each, label in labels.items() if label.startswith(stem)]
    return stem if len(rivals) == 1 else f"{stem}{rivals.index(name) + 1}"


def families_view(catalog: Catalog) -> View:
    """The variants under their headings, from what they declare, so that none has to be loaded.

    Those that a file has but that are refused come last, with the reason as their description.
    """
    families = {
        family: [
            {"name": each.name, "aliases": each.aliases, "description": catalog.describe(each)}
            for each, *_ in offers
        ]
        for family, offers in catalog.families().items()
    }
    for name in (offer.item.name for offer in catalog.deferred()):
        try:
            catalog.get(VARIANT, name)
        except PluginError as error:
            refused = {"name": name, "aliases": (), "description": str(error)}
            families.setdefault(_REFUSED, []).append(refused)
    return dict(families)


def _describe_rules(rules: Rules, catalog: Catalog) -> View:
    variant = rules.variant
    added = (catalog.find(CONDITION, name).item for name in rules.added_conditions)
    own = (catalog.describe(catalog.find(CONDITION, each).item) for each in variant.conditions)
    return {
        "variant": variant.description,
        "own": [text for text in dict.fromkeys(own) if text not in variant.description],
        "conditions": {condition.name: catalog.describe(condition) for condition in added},
    }


def _describe_generator(rules: Rules, name: str) -> str:
    catalog, variant = catalog_of(rules), rules.variant
    if offer := catalog.get(MOVE_GENERATOR, name):
        return catalog.describe(offer.item)
    # A variant or a condition may bring a generator that no hook offers.
    own = (catalog.find(CONDITION, each) for each in variant.conditions)
    owners: list[Any] = [variant, *(offer.item for offer in (*own, *catalog.offers(CONDITION)))]
    brought = (each for owner in owners for each in (owner.pieces or {}).values())
    return next((each.description for each in brought if getattr(each, "name", "") == name), "")


def _promotions(rules: Rules, piece: Piece) -> list[Piece]:
    return [Piece(piece.color, promoted_letter(piece.letter, to)) for to in rules.promotions(piece)]


def _occurring(start: Position) -> set[Piece]:
    """The men on the board and in the pockets, and all that they may become."""
    held = (Piece(color, letter) for color in COLORS for letter in start.pocket(color))
    men = {*start.men().values(), *held}
    while new := {each for man in men for each in _promotions(start.rules, man)} - men:
        men |= new
    return men


def _diagram_view(diagram: PieceDiagram) -> View:
    parts = {part: names_of(getattr(diagram, part)) for part in _DIAGRAM_PARTS}
    return {"origin": names_of([diagram.origin]), **parts}
