"""List what the plugins offer, where it comes from, what is selected and what failed to load."""

import json
from collections.abc import Sequence
from typing import Any

from anymove.board.errors import AnymoveError, OptionError, quote, shorten, suggest
from anymove.board.piece import Color, Piece
from anymove.board.setup import Setup
from anymove.board.variant import Variant
from anymove.cli.arguments import Parser, rules_of
from anymove.cli.output.standard import Output, printable
from anymove.host.catalog import Catalog
from anymove.host.contracts import (
    CONDITION,
    KINDS,
    MOVE_GENERATOR,
    PICKER,
    POSITION_GENERATOR,
    VARIANT,
    Kind,
)
from anymove.host.finding.discovery import with_environment
from anymove.host.pickers import DEFAULT_PICKER
from anymove.host.position_generators import DEFAULT_GENERATOR
from anymove.host.rulebook.lines import rule_lines
from anymove.host.rulebook.men import describe_man, occurring
from anymove.host.selection import fischerandom_in, refusals, select_rules
from anymove.notation.fen import write_fen
from anymove.offers.offer import Offer
from anymove.play.backend import function_generators
from anymove.play.piece_diagram import LEGEND, PieceDiagram, piece_diagram
from anymove.rules.position import Position
from anymove.rules.rules import Rules

EXAMPLES = (
    "anymove plugins --piece knight=grasshopper",
    "anymove plugins xiangqi",
    "anymove plugins mao",
    "anymove plugins betza:fWbF",
)

_DEFAULTS = {PICKER: DEFAULT_PICKER, POSITION_GENERATOR: DEFAULT_GENERATOR}


def configure(parser: Parser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="explain just this")
    parser.add_argument("--json", action="store_true", help="print JSON for programs")


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    arguments = parser.read(words)
    # This is where one looks when something is broken, so the list comes before any error.
    catalog = Catalog(with_environment(arguments.plugin), strict=False)
    if arguments.name is not None and not catalog.named_failures:
        entries = _explanations(catalog, arguments.name, arguments.variant)
        told = (_explain(entry) for entry in entries if "part_of" not in entry)
        output.line(json.dumps(entries) if arguments.json else "\n\n".join(told))
        return
    errors: list[AnymoveError] = [*catalog.named_failures]
    rules = None
    try:
        rules = rules_of(arguments, catalog)
    except AnymoveError as error:
        errors.append(error)
    listing = _listing(catalog, rules)
    output.line(json.dumps(listing) if arguments.json else _description(listing, catalog))
    if errors:
        raise errors[0]


def _key(kind: Kind) -> str:
    return kind.hook.removeprefix("anymove_")


def _listing(catalog: Catalog, rules: Rules | None) -> dict[str, Any]:
    listing: dict[str, Any] = {
        _key(kind): [_entry(catalog, kind, offer, rules) for offer in catalog.offers(kind)]
        for kind in KINDS
    }
    listing["refused"] = refused = refusals(catalog)
    listing[_key(VARIANT)] = [e for e in listing[_key(VARIANT)] if e["name"] not in refused]
    listing["selected"] = rules and {
        "variant": rules.variant.name,
        "pieces": rules.pieces,
        "conditions": rules.conditions,
        "path": _path(not function_generators(rules)),
    }
    listing["failures"] = [str(error) for error in catalog.failures + catalog.named_failures]
    return listing


def _entry(catalog: Catalog, kind: Kind, offer: Offer[Any], rules: Rules | None) -> dict[str, Any]:
    name, source = offer.item.name, offer.source
    entry = {
        "name": name,
        "plugin": source.name,
        "package": source.distribution,
        "file": source.file,
        # Out of their game, a variant's clauses may say what is untrue of it.
        "description": offer.item.description if kind is VARIANT else catalog.describe(offer.item),
    }
    if kind is MOVE_GENERATOR:
        slots = [slot for slot, chosen in rules.pieces.items() if chosen == name] if rules else []
        return entry | {"selected": bool(slots), "slots": slots, "path": _path(offer.item.rays)}
    if kind is CONDITION:
        return entry | {"selected": rules is not None and name in rules.conditions}
    if kind is VARIANT:
        entry |= {"family": offer.item.family, "titles": [*offer.item.titles]}
    chosen = rules.variant.name if kind is VARIANT and rules else _DEFAULTS.get(kind)
    return entry | {"selected": name == chosen}


def _explanations(catalog: Catalog, name: str, variant: str) -> list[dict[str, Any]]:
    """One name may be that of a generator, a variant and a condition at once."""
    entries, rules = [], None
    offers = {kind: catalog.get(kind, name) for kind in KINDS}
    if not any(offers.values()):
        games = fischerandom_in(catalog), *catalog.offers(VARIANT)
        called = (o for o in games if name.lower() in map(str.lower, [o.item.name, *o.item.titles]))
        offers[VARIANT] = next(called, None)
    for kind, offer in offers.items():
        if offer:
            entry = {"kind": kind.noun} | _entry(catalog, kind, offer, None)
            if kind is MOVE_GENERATOR:
                entry["diagram"] = f"{_diagram(catalog, name, variant)}\n\n{LEGEND}"
            elif kind is VARIANT:
                rules = select_rules(catalog, offer.item.name)
                start = rules.position()
                entry |= {"rules": rule_lines(rules), "men": _men(start)}
                entry["diagram"] = f"{start}\n\n{start.fen()}"
            elif kind is CONDITION and rules and offer.item.name in rules.conditions:
                description = catalog.describe(offer.item, rules.variant)
                entry |= {"part_of": rules.variant.name, "description": description}
            entries.append(entry)
    if not entries:
        known = {each for kind in KINDS for each in catalog.names(kind)}
        advice = suggest(name, known, '"anymove plugins" lists what they do offer')
        raise OptionError(f"no plugin offers {quote(name)}; {advice}")
    return entries


def _men(start: Position) -> list[dict[str, str]]:
    """Black's men are listed only where White has none like them."""
    rules = start.rules
    men: dict[tuple[str, str], dict[str, str]] = {}
    found = occurring(rules, start.setup())
    for piece in (Piece(color, letter) for letter in rules.variant.pieces for color in Color):
        if piece in found:
            told = {"name": rules.name_of(piece.letter), "description": describe_man(rules, piece)}
            men.setdefault((piece.letter, told["description"]), {"letter": str(piece)} | told)
    return [*men.values()]


def _diagram(catalog: Catalog, generator: str, variant: str) -> PieceDiagram:
    """On the variant's board, but with none of its rules."""
    empty = write_fen(Setup({}, board=select_rules(catalog, variant).board))
    rules = select_rules(catalog, Variant("diagram", empty, {"q": generator}, "", None))
    return piece_diagram(rules, Piece(Color.WHITE, "q"))


def _explain(entry: dict[str, Any]) -> str:
    origin = entry["package"] or entry["file"]
    heading = f"{entry['name']}: a {entry['kind']}" + (f" from {origin}" if origin else "")
    lines = [*filter(None, [heading, entry["description"]])]
    if "rules" in entry:
        lines = [heading, *filter(None, [", ".join(entry["titles"])]), ""]
        lines += [*(f"- {line}" for line in entry["rules"]), ""]
        lines += [f"{m['letter']:>2} {m['name']}: {m['description']}" for m in entry["men"]]
    text = printable(*lines)
    return f"{text}\n\n{entry['diagram']}" if "diagram" in entry else text


def _path(tabled: object) -> str:
    return "tables" if tabled else "general"


def _description(listing: dict[str, Any], catalog: Catalog) -> str:
    lines = []
    for kind in KINDS:
        entries = {entry["name"]: entry for entry in listing[_key(kind)]}
        groups = {"": catalog.offers(kind)}
        if kind is VARIANT:
            groups = {f": {family}": offers for family, offers in catalog.families().items()}
        for heading, offers in groups.items():
            lines.append(f"{kind.noun.capitalize()}s{heading}")
            lines += [*(_row(entries[o.item.name]) for o in offers if o.item.name in entries), ""]
    if selected := listing["selected"]:
        path = "the tables" if selected["path"] == "tables" else "the general path"
        lines.append(f"* is selected, or the default. These rules take {path}.")
    if refused := listing["refused"]:
        lines += ["", "Cannot be played", *(f"   {shorten(n):<18} {refused[n]}" for n in refused)]
    if listing["failures"]:
        lines += ["", "Failed to load", *(f"   {failure}" for failure in listing["failures"])]
    return printable(*lines)


def _row(entry: dict[str, Any]) -> str:
    origin = f"{entry['package']}: {entry['plugin']}" if entry["package"] else entry["file"]
    slots = f"  as {', '.join(entry['slots'])}" if entry.get("slots") else ""
    mark = "*" if entry["selected"] else " "
    note = f"{', '.join(entry['titles']):<38}" if "titles" in entry else entry.get("path", "")
    return f" {mark} {entry['name']:<18} {note:<8} {origin}{slots}"
