"""A game's rules as JSON: each in a line, and how every man moves."""

from anymove.board.errors import PluginError
from anymove.board.piece import COLORS, SLOT_NAMES, Piece
from anymove.board.variant import Variant, name_in, slots_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import CONDITION, VARIANT
from anymove.host.rulebook.lines import look_of, rule_lines
from anymove.host.rulebook.men import describe_man, may_be_royal, occurring, promotions_of
from anymove.host.rulebook.roles import SHUFFLED
from anymove.host.selection import catalog_of, fischerandom_in
from anymove.offers.move_generator import BETZA
from anymove.play.piece_diagram import PieceDiagram, piece_diagram
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.web.views import View, names_of

_LONGEST_BADGE = 16
_DOT = "•"
_REFUSED = "Cannot be played"
_DIAGRAM_PARTS = "friends", "enemies", "moves", "captures"


def legend_view(rules: Rules, unswapped: Rules, start: Position) -> View:
    """`kinds` has an entry for each FEN letter, and `legend` a short one for each slot's."""
    look, slots = look_of(rules), slots_of(rules.variant)
    pieces = {Piece(color, letter): slot for slot, letter in slots.items() for color in COLORS}
    changed, men = rules.unorthodox_slots(), occurring(rules, start.setup())
    kinds: dict[str, View] = {}
    for piece, slot in pieces.items():
        generator, own = rules.generator(piece), unswapped.generator(piece)
        usual, name = SLOT_NAMES.get(piece.letter), rules.name_of(piece.letter, piece.color)
        fairy = not (generator == usual or (own == usual and slot not in changed))
        character = look.characters.get(str(piece)) or look.characters.get(piece.letter, "")
        diagram = piece_diagram(rules, piece)
        is_held = piece.letter in rules.pocket_letters(piece.color)
        if generator != own and fairy:
            badge = generator.removeprefix(BETZA)
        elif character or look.men == "stones":
            badge = ""
        elif name != usual:
            badge = name
        else:
            badge = _DOT if fairy else ""
        kinds[str(piece)] = {
            "name": name,
            "character": character,
            "slot": slot,
            "generator": generator,
            "fairy": fairy,
            "own": own,
            "own_name": unswapped.name_of(piece.letter),
            "royal": may_be_royal(rules, piece),
            "badge": badge if len(badge) <= _LONGEST_BADGE else _DOT,
            "description": describe_man(rules, piece),
            "diagram": _diagram_view(diagram),
            "stone": is_held and not (diagram.moves or diagram.captures),
            "occurs": piece in men,
            "promotions": [str(each) for each in promotions_of(rules, piece)],
        }
    legend = {
        letter: {key: kinds[letter.upper()][key] for key in ("slot", "generator", "fairy")}
        for letter in slots.values()
    }
    return {
        "legend": legend,
        "kinds": kinds,
        "descriptions": _describe_rules(rules),
        "look": {name: value for name, value in vars(look).items() if name != "characters"},
    }


def families_view(catalog: Catalog) -> View:
    """The variants under their headings, from what they declare, so that none has to be loaded.

    Those that a file has but that are refused come last, with the reason as their `problem`.
    """
    families = {
        family: [_entry(each, catalog.describe(each)) for each, *_ in offers]
        for family, offers in catalog.families().items()
    }
    shuffled = fischerandom_in(catalog).item
    families.setdefault(shuffled.family, []).append(_entry(shuffled, SHUFFLED))
    for name in (offer.item.name for offer in catalog.deferred()):
        try:
            catalog.get(VARIANT, name)
        except PluginError as error:
            entry = _entry(Variant(name, "", {}), "") | {"problem": str(error)}
            families.setdefault(_REFUSED, []).append(entry)
    return dict(families)


def _entry(variant: Variant, keywords: str) -> View:
    return {
        "name": variant.name,
        "titles": variant.titles or [variant.name],
        "aliases": variant.aliases,
        "keywords": keywords,
        "men": [name_in(variant, letter) for letter in variant.pieces],
    }


def _describe_rules(rules: Rules) -> View:
    catalog = catalog_of(rules)
    goal, *others = rule_lines(rules)
    added = (catalog.find(CONDITION, name).item for name in rules.added_conditions)
    return {
        "variant": goal,
        "own": others,
        "conditions": {each.name: catalog.describe(each, rules.variant) for each in added},
    }


def _diagram_view(diagram: PieceDiagram) -> View:
    parts = {part: names_of(getattr(diagram, part)) for part in _DIAGRAM_PARTS}
    return {"origin": names_of([diagram.origin]), **parts}
