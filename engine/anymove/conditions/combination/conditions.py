"""The selected conditions with all that they need, fitted to a variant, and what they agree on."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any, TypeVar

from anymove.board.errors import OptionError, show, suggest
from anymove.board.piece import LETTER, Color, Piece
from anymove.board.shape.board import USUAL, board_of
from anymove.board.variant import Variant
from anymove.conditions.calls import calls_of
from anymove.conditions.clause import Clause, Setting
from anymove.conditions.condition import Condition, condition_flaw
from anymove.conditions.slots import by_piece
from anymove.notation.fen import parse_fen
from anymove.offers.offer import Offer
from anymove.rules.referee.endings import has_bare_kings, is_insufficient
from anymove.rules.referee.referee import ConditionCalls
from anymove.rules.state.state import State

# With any of these, men that cannot mate in the variant might, or a game may be won without mate.
_UPSET_MATERIAL = (
    "restrict after_capture gives_check connects royal pockets moves_as choices stands promoting "
    "joins_edges pawns takes legs"
)
_OTHER_WINS = "outcome verdict tiebreak after_move tally adds again builds walls"
T = TypeVar("T")
Find = Callable[[str | Condition], Offer[Condition]]
_FITTED = {field.name for field in fields(Condition)} - {"name", "fit"}


class Conditions:
    """Those that were `named`, and `offers`: the same with all that they need, each once.

    What a clause says as data is one more offer, under its condition's name.
    """

    def __init__(self, find: Find, variant: Variant, added: Iterable[str | Condition]) -> None:
        self.variant = variant
        self.start = parse_fen(variant.start, None)
        self.board = self.start.board or USUAL
        self._find = find
        self._found: dict[str, Offer[Condition]] = {}
        self._fitted: dict[str, Offer[Condition]] = {}
        # For each, the name that brought it in, as the user gave it.
        self._typed: dict[str, str] = {}
        own = [self._add(each, variant.name) for each in variant.conditions]
        self.named = {offer.item.name: offer for offer in [*own, *map(self._add, added)]}
        self.offers = list(self._fitted.values())
        if self.field("joins_edges"):
            self.board = board_of(self.board.files, self.board.ranks, self.board.missing, True)
        # A letter that is no slot yet is a new kind of man.
        pieces = {key.rpartition(".")[2]: each for key, each in self.merged("pieces").items()}
        new = {key: each for key, each in pieces.items() if re.fullmatch(LETTER, key)}
        self.variant = variant._replace(pieces={**variant.pieces, **new, **variant.pieces})
        self._clauses: dict[str, list[Clause]] = {}
        for name, offer in self._fitted.items():
            self.by_piece(offer, offer.item.pieces)
            self._clauses[name] = [self._fit_clause(offer, each) for each in offer.item.clauses]
            data = filter(None, (clause.data() for clause in self._clauses[name]))
            self.offers += [offer._replace(item=Condition(name, **each)) for each in data]
        self._drop_repeats()
        self.clauses = tuple(clause for each in self._clauses.values() for clause in each)

    def _drop_repeats(self) -> None:
        """Or else a check would be counted twice, and a captured man be pocketed twice."""
        last = {type(c): c for each in self._clauses.values() for c in each if c.is_single}
        for each in self._clauses.values():
            each[:] = [clause for clause in each if last.get(type(clause), clause) is clause]

    def _add(self, wanted: str | Condition, typed: str = "", *above: str) -> Offer[Condition]:
        offer = self._find(wanted)
        name = offer.item.name
        if name in above:
            raise offer.fault("needs itself")
        if self._found.setdefault(name, offer).item != offer.item:
            raise OptionError(f'two different conditions are named "{name}"')
        if name not in self._fitted:
            self._typed[name] = typed or name
            fitted = self._fit(offer)
            for needed in fitted.item.needs:
                self._add(needed, typed or name, *above, name)
            self._fitted[name] = fitted
        return offer

    def _fit(self, offer: Offer[Condition]) -> Offer[Condition]:
        if not (fit := offer.item.fit):
            return offer
        changes = self.call(offer, " in fit", fit, self.variant, self.start)
        if isinstance(changes, Mapping) and (odd := [k for k in changes if k not in _FITTED]):
            advice = suggest(str(odd[0]), _FITTED)
            raise offer.fault(f"gave {show(odd[0])}, which is no field, in fit; {advice}", fit)
        if changes is not None and not isinstance(changes, Mapping):
            raise offer.fault(f"gave {show(changes)} in place of a dict of its fields in fit", fit)
        fitted = replace(offer.item, **changes or {}, fit=None)
        if flaw := condition_flaw(fitted):
            raise offer.fault(f"{flaw} in fit", fit)
        return offer._replace(item=fitted)

    def _fit_clause(self, offer: Offer[Condition], clause: Clause) -> Clause:
        setting = Setting(self.variant, self.start, self.board)
        return self.call(offer, " in a clause", clause.fitted, setting)

    def call(
        self, offer: Offer[Condition], where: str, function: Callable[..., T], *more: Any
    ) -> T:
        """Run code that may refuse the variant with an `OptionError`."""
        try:
            return offer.call(self.board, where, function, *more, passed=OptionError)
        except OptionError as error:
            raise self.refusal(offer, str(error)) from None

    def refusal(self, offer: Offer[Condition], reason: str) -> OptionError:
        name, variant = self._typed[offer.item.name], self.variant.name
        if name == variant:
            return OptionError(f"{variant} cannot be played: {reason}")
        return OptionError(f'the condition "{name}" does not fit {variant}: {reason}')

    def by_piece(self, offer: Offer[Condition], given: Mapping[str, T]) -> dict[Piece, T]:
        try:
            return by_piece(self.variant, given)
        except OptionError as error:
            raise self.refusal(offer, str(error)) from None

    def having(self, field: str) -> list[Offer[Condition]]:
        return [offer for offer in self.offers if _is_given(getattr(offer.item, field))]

    def field(self, field: str, color: Color | None = None) -> Any:
        def value_of(offer: Offer[Condition]) -> object:
            value = getattr(offer.item, field)
            return value.get(color) if isinstance(value, Mapping) else value

        return self.agreed(field, value_of)

    def agreed(self, what: str, value_of: Callable[[Offer[Condition]], Any]) -> Any:
        """The one value that the conditions give to something, or None."""
        given = [(o.item.name, v) for o in self.offers if (v := value_of(o)) is not None]
        for name, value in given[1:]:
            if value != given[0][1]:
                first, second = self._typed[given[0][0]], self._typed[name]
                if first == second:
                    first, second = given[0][0], name
                raise OptionError(
                    f'"{first}" and "{second}" cannot be combined: they disagree on {what}'
                )
        return given[0][1] if given else None

    def merged(self, field: str, offers: list[Offer[Condition]] | None = None) -> dict[str, Any]:
        """A field that is a dict, with each key of any of `offers`."""

        def entry(key: str, offer: Offer[Condition]) -> object:
            return getattr(offer.item, field).get(key)

        chosen = self.offers if offers is None else offers
        keys = [key for offer in chosen for key in getattr(offer.item, field)]
        return {key: self.agreed(key, partial(entry, key)) for key in keys}

    def calls(self) -> ConditionCalls:
        tests = [test for name in self.named for test in self._material_tests(name)]
        calls: dict[str, Any] = {stage: [] for stage in ConditionCalls._fields}
        for name, offer in self._fitted.items():
            for stage, found in calls.items():
                found += [getattr(c, stage) for c in self._clauses[name] if c.has_stage(stage)]
                found += calls_of(offer, stage, self.board)
        calls["insufficient"] = [] if None in tests else tests
        is_usual = set(tests) <= {is_insufficient}
        return ConditionCalls(**calls | {"insufficient": None} if is_usual else calls)

    def _material_tests(self, name: str) -> list[Callable[[State], bool] | None]:
        """What must hold for material to be a draw, as far as one condition goes. None is never."""
        condition = self._fitted[name].item
        if condition.insufficient is True:
            return [is_insufficient]
        if condition.insufficient is not None:
            return calls_of(self._fitted[name], "insufficient", self.board) or [None]
        clauses = [clause for clause in self._clauses[name] if not clause.keeps_material]

        def has_any(names: str) -> bool:
            return any(
                _is_given(getattr(condition, each, None)) or any(c.has_stage(each) for c in clauses)
                for each in names.split()
            )

        if has_any(_OTHER_WINS):
            return [None]
        needed = (self._find(each).item.name for each in condition.needs)
        tests = [test for each in needed for test in self._material_tests(each)]
        return [*tests, has_bare_kings] if clauses or has_any(_UPSET_MATERIAL) else tests


def _is_given(value: object) -> bool:
    return value is not None and not (isinstance(value, Mapping) and not value)
