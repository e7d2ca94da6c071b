"""Which generator moves each piece, once conditions and swaps have had their say."""

from collections.abc import Mapping
from typing import Any

from anymove.board.errors import show, suggest
from anymove.board.piece import SLOT_NAMES, Piece
from anymove.board.variant import Variant
from anymove.conditions.combination.conditions import Conditions
from anymove.conditions.condition import Condition
from anymove.conditions.slots import by_piece
from anymove.host.calls.move_generators import movement_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import MOVE_GENERATOR, STANDARD, item_flaw
from anymove.offers.move_generator import MoveGenerator
from anymove.offers.offer import Offer
from anymove.pieces.army import Movements
from anymove.pieces.movement import Movement
from anymove.pieces.roles import Roles

Pieces = Mapping[str, str | MoveGenerator]
Offers = dict[Piece, Offer[MoveGenerator]]


def movements_of(
    catalog: Catalog, declared: Offer[Variant], conditions: Conditions, roles: Roles, swaps: Pieces
) -> Movements:
    variant = conditions.variant

    def offers(pieces: Pieces) -> Offers:
        wanted = by_piece(variant, declared.item.pieces) | by_piece(variant, pieces)
        found = {piece: catalog.get(MOVE_GENERATOR, each) for piece, each in wanted.items()}
        return {piece: offer for piece, offer in found.items() if offer}

    for offer in conditions.having("pieces"):
        for each in offer.item.pieces.values():
            if not catalog.get(MOVE_GENERATOR, each):
                hint = suggest(str(each), catalog.names(MOVE_GENERATOR))
                raise offer.fault(f'names the unknown move generator "{each}"; {hint}')
    own = offers(conditions.merged("pieces"))
    selected = own | {
        piece: catalog.find(MOVE_GENERATOR, each)
        for piece, each in by_piece(variant, swaps).items()
        if not (isinstance(each, str) and each.lower() == STANDARD)
    }
    for piece, name in by_piece(variant, variant.pieces).items():
        if piece not in selected:
            raise declared.fault(
                f"cannot fill its {SLOT_NAMES.get(piece.letter, piece.letter)} slot: no plugin "
                f'offers the move generator "{name}"; '
                + suggest(str(name), catalog.names(MOVE_GENERATOR))
                + catalog.failure_note()
            )

    def moved(pieces: Offers, wrappers: list[Offer[Condition]]) -> dict[Piece, Movement]:
        return {piece: _wrapped(offer, piece, wrappers, roles) for piece, offer in pieces.items()}

    # What the variant says of material holds for a condition's pieces only if that says so.
    wrappers, raters = conditions.having("wrap"), conditions.having("insufficient")
    rated = moved(offers(conditions.merged("pieces", raters)), [o for o in wrappers if o in raters])
    borrows: dict[Piece, dict[str, Movement]] = {}
    for offer in conditions.having("borrows"):
        for piece, names in conditions.by_piece(offer, offer.item.borrows).items():
            for name in (name for name in names if name != piece.letter):
                slot = Piece(piece.color, name)
                lender = selected.get(slot) or catalog.find(MOVE_GENERATOR, name)
                borrows.setdefault(piece, {})[name] = _wrapped(lender, piece, wrappers, roles)
    return Movements(moved(selected, wrappers), moved(own, wrappers), rated, borrows)


def _wrapped(
    offer: Offer[MoveGenerator], piece: Piece, wrappers: list[Offer[Condition]], roles: Roles
) -> Movement:
    plain, identity = offer.item, [offer.identity()]
    for wrapper in wrappers:
        wrap: Any = wrapper.item.wrap
        generator = wrapper.call(roles.board, " in wrap", wrap, offer.item, piece)
        if not isinstance(generator, MoveGenerator):
            raise wrapper.fault(f"gave {show(generator)} in place of a MoveGenerator in wrap", wrap)
        if generator is not offer.item:
            if flaw := item_flaw(MOVE_GENERATOR, generator):
                raise wrapper.fault(f"gave a bad generator in wrap: {flaw}", wrap)
            offer = Offer(generator, f"{offer.label} under {wrapper.label}", offer.source)
            identity.append(wrapper.item.name)
    named = Movement(plain.name, tuple(identity), description=plain.description)
    return movement_of(offer, roles, named)
