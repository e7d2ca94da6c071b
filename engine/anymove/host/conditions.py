"""Combining conditions: their data into the men's roles, and their functions into one referee."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from anymove.board.bitboard import bitboard_of
from anymove.board.errors import OptionError, show, suggest
from anymove.board.limits import MAX_TALLIES
from anymove.board.piece import COLORS, PAWN, Color
from anymove.board.square import SQUARES, is_square, mirrored
from anymove.board.variant import Variant
from anymove.host.calls.conditions import calls_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import CONDITION, MOVE_GENERATOR
from anymove.host.hooks import Condition
from anymove.host.plugin_errors import Offer
from anymove.pieces.roles import Roles, roles_of
from anymove.rules.referee.endings import has_bare_kings, has_empty_pockets, is_insufficient
from anymove.rules.referee.referee import ConditionCalls
from anymove.rules.state.state import State

_SWITCHES = "castling", "en_passant", "home_rank_pawns", "move_rule", "pockets", "marks_promoted"
# With any of these, men that cannot mate in the variant might.
_UPSET_MATERIAL = "restrict", "after_capture", "gives_check", "connects", "royal", "pockets"


class Conditions:
    """Those that were `named`, and `offers`: the same with all that they need, each once."""

    def __init__(self, catalog: Catalog, wanted: Iterable[str | Condition]) -> None:
        self._catalog = catalog
        self.named = self._distinct(catalog.find(CONDITION, each) for each in wanted)
        self.offers = self._distinct(each for offer in self.named for each in self._tree(offer))

    def pieces(self) -> dict[str, Any]:
        """The generators that they put into slots."""
        for offer in self.offers:
            for each in offer.item.pieces.values():
                if not self._catalog.get(MOVE_GENERATOR, each):
                    hint = suggest(str(each), self._catalog.names(MOVE_GENERATOR))
                    raise offer.fault(f'names the unknown move generator "{each}"; {hint}')
        slots = {slot for offer in self.offers for slot in offer.item.pieces}
        return {slot: self._agreed(slot, lambda c, s=slot: c.pieces.get(s)) for slot in slots}  # type: ignore[misc]

    def roles(self, variant: Variant) -> Roles:
        roles = roles_of(variant)
        changes: dict[str, Any] = {
            field: value
            for field in (*_SWITCHES, "royal_count")
            if (value := self._field(field)) is not None
        }
        changes["royal"] = [self._letters("royal", c, roles.royal[c], variant) for c in COLORS]
        if PAWN in variant.pieces:
            changes["promotions"] = [
                self._letters("promotions", c, roles.promotions[c], variant) for c in COLORS
            ]
        changes["promotion_squares"] = [
            self._promotion_squares(color) or roles.promotion_squares[color] for color in COLORS
        ]
        if double_steps := self._field("double_steps"):
            offer = next(o for o in self.offers if o.item.double_steps is double_steps)
            changes["double_steps"] = partial(_double_steps, offer)
        for offer in self.offers:
            if offer.item.connects:
                known = changes.get("connects", roles.connects)
                changes["connects"] = [known[at] & _connected(offer, at) for at in SQUARES]
        names = dict.fromkeys(name for offer in self.offers for name in offer.item.counters)
        changes["counters"] = [
            (name, self._agreed(name, lambda c, n=name: c.counters.get(n)))  # type: ignore[misc]
            for name in names
        ]
        if 2 * (len(names) + len(variant.pieces) * bool(changes.get("pockets"))) > MAX_TALLIES:
            raise OptionError(f"a side may have {MAX_TALLIES // 2} counters and pocketed pieces")
        self._refuse_second_king(changes)
        changes |= {name: tuple(each) for name, each in changes.items() if type(each) is list}
        return roles._replace(**changes)

    def calls(self) -> ConditionCalls:
        tests = [test for offer in self.named for test in self._material_tests(offer)]
        fields: dict[str, Any] = {
            name: calls_of(self.offers, name) for name in ConditionCalls._fields
        }
        fields["insufficient"] = [] if None in tests else tests
        is_usual = set(tests) <= {is_insufficient}
        return ConditionCalls(**fields | {"insufficient": None} if is_usual else fields)

    def _refuse_second_king(self, changes: dict[str, Any]) -> None:
        most = changes.get("royal_count", (1, 1))[1]
        for royal, promotions in zip(changes["royal"], changes.get("promotions", ()), strict=False):
            if most == 1 and len(royal) == 1 and royal in promotions:
                offer = next(o for o in self.offers if o.item.promotions or o.item.royal)
                raise OptionError(
                    f"under {offer.label} a pawn could become a second royal man; "
                    "it needs no-check, or a condition with a royal_count"
                )

    def _material_tests(self, offer: Offer[Condition]) -> list[Callable[[State], bool] | None]:
        """What must hold for material to be a draw, as far as one condition goes. None is never."""
        condition = offer.item
        if condition.insufficient is True:
            return [is_insufficient]
        if condition.insufficient is not None:
            return calls_of([offer], "insufficient") or [None]
        if condition.outcome or condition.after_move or condition.tally:
            return [None]
        needed = (self._catalog.find(CONDITION, each) for each in condition.needs)
        tests = [test for each in needed for test in self._material_tests(each)]
        upsets = any(getattr(condition, field) is not None for field in _UPSET_MATERIAL)
        return [*tests, _bare_kings] if upsets else tests

    def _tree(self, offer: Offer[Condition], *above: str) -> Iterator[Offer[Condition]]:
        if offer.item.name in above:
            raise offer.fault("needs itself")
        for needed in offer.item.needs:
            yield from self._tree(self._catalog.find(CONDITION, needed), *above, offer.item.name)
        yield offer

    @staticmethod
    def _distinct(offers: Iterable[Offer[Condition]]) -> list[Offer[Condition]]:
        distinct: dict[str, Offer[Condition]] = {}
        for offer in offers:
            if distinct.setdefault(offer.item.name, offer).item != offer.item:
                raise OptionError(f'two different conditions are named "{offer.item.name}"')
        return list(distinct.values())

    def _field(self, field: str, color: Color | None = None) -> Any:
        def value_of(condition: Condition) -> object:
            value = getattr(condition, field)
            return value.get(color) if isinstance(value, Mapping) else value

        return self._agreed(field, value_of)

    def _agreed(self, what: str, value_of: Callable[[Condition], Any]) -> Any:
        """The one value that the conditions give to something, or None."""
        given = [(o.item.name, v) for o in self.offers if (v := value_of(o.item)) is not None]
        for name, value in given[1:]:
            if value != given[0][1]:
                raise OptionError(
                    f'the conditions "{given[0][0]}" and "{name}" cannot be combined: '
                    f"they disagree on {what}"
                )
        return given[0][1] if given else None

    def _letters(self, field: str, color: Color, usual: str, variant: Variant) -> str:
        given = self._field(field, color)
        letters = usual if given is None else given.replace("+", usual)
        if unknown := set(letters) - set(variant.pieces):
            offer = next(o for o in self.offers if getattr(o.item, field) is not None)
            raise OptionError(
                f'{offer.label} needs the piece "{min(unknown)}" for its {field}, '
                f"and {variant.name} has none"
            )
        return "".join(dict.fromkeys(letters))

    def _promotion_squares(self, color: Color) -> int:
        def squares_of(condition: Condition) -> int | None:
            given = condition.promotion_squares
            if isinstance(given, Mapping):
                return bitboard_of(given[color]) if color in given else None
            return None if given is None else bitboard_of(map(mirrored, given) if color else given)

        return int(self._agreed("promotion_squares", squares_of) or 0)


def _bare_kings(state: State) -> bool:
    return has_bare_kings(state) and has_empty_pockets(state)


def _connected(offer: Offer[Condition], origin: int) -> int:
    connects = offer.item.connects
    assert connects
    squares = (square for square in SQUARES if connects(origin, square))
    return offer.call(" in connects", bitboard_of, squares)


def _double_steps(offer: Offer[Condition], square: int, color: Color) -> dict[int, int]:
    assert offer.item.double_steps
    given = offer.call(" in double_steps", offer.item.double_steps, square, color)
    if not isinstance(given, Mapping) or not all(map(is_square, [*given, *given.values()])):
        problem = f"gave {show(given)} in place of a dict of squares in double_steps"
        raise offer.fault(problem, offer.item.double_steps)
    return {int(destination): int(skipped) for destination, skipped in given.items()}
