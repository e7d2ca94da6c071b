"""Telling a user that Cute Chess cannot referee the rules that they chose, and what it can."""

from anymove.board.errors import AnymoveError, quote
from anymove.board.variant import Variant, slots_of, write_pieces
from anymove.host.contracts import VARIANT
from anymove.host.hooks import PROJECT
from anymove.host.selection import catalog_of, reselect
from anymove.notation.fen import parse_fen
from anymove.rules.rules import Rules


def forfeit_warning(rules: Rules) -> str | None:
    """For chess with any swaps and conditions. None if the moves are still those of chess."""
    changed = rules.unorthodox_slots()
    swaps = {key: name for key, name in rules.swaps.items() if key.rpartition(".")[2] in changed}
    if not swaps and not rules.conditions:
        return None
    changes = " ".join([write_pieces(swaps), *rules.conditions]).strip()
    advice = '"anymove watch" plays by any rules'
    if name := _fitting_variant(rules, swaps):
        advice = f'choose its variant "{name}" instead'
    return (
        f"Cute Chess referees by its own rules, so with {quote(changes)} anymove will forfeit "
        f"games of standard chess. Undo that in the engine's options there; {advice}"
    )


def _fitting_variant(rules: Rules, swaps: dict[str, str]) -> str | None:
    """The plainest built-in variant that has those changes. Cute Chess may not know a plugin's."""
    catalog = catalog_of(rules)
    unknown = {offer.item.name for offer in catalog.deferred()}
    offers = (catalog.find(VARIANT, name) for name in catalog.names(VARIANT) if name not in unknown)
    variants = [offer.item for offer in offers if offer.source.distribution == PROJECT]
    variants.sort(key=lambda variant: len(variant.conditions))
    return next((variant.name for variant in variants if _fits(variant, rules, swaps)), None)


def _fits(variant: Variant, rules: Rules, swaps: dict[str, str]) -> bool:
    if not set(rules.conditions) <= {getattr(each, "name", each) for each in variant.conditions}:
        return False
    # A piece's counterpart is the one on its first square, as the amazon is on the queen's.
    ours, theirs = (parse_fen(each.start, None).men for each in (rules.variant, variant))
    pieces = {}
    for key, name in swaps.items():
        side, dot, slot = key.rpartition(".")
        letter = slots_of(rules.variant)[slot]
        square = min(square for square, piece in ours.items() if piece.letter == letter)
        counterpart = theirs[square].letter if ours.keys() == theirs.keys() else letter
        if variant.pieces.get(counterpart) == rules.variant.pieces[letter]:
            return False  # It moves as in chess, which needs no slow probe to tell.
        pieces[side + dot + counterpart] = name
    try:
        candidate = reselect(rules, variant=variant.name, pieces=pieces, conditions=())
        return not candidate.unorthodox_slots()
    except AnymoveError:  # The generator cannot serve this variant.
        return False
