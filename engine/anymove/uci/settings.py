"""The options' values, and the rules and picker that they come to when next needed."""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import NamedTuple

from anymove.board.errors import AnymoveError, OptionError
from anymove.board.variant import slots_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import FISCHERANDOM, VARIANT
from anymove.host.finding.discovery import with_environment
from anymove.host.pickers import Pick, load_picker
from anymove.host.selection import DEFAULT_VARIANT, parse_pieces, select_rules
from anymove.notation.dialects import UCI, Dialect
from anymove.rules.rules import Rules
from anymove.uci.options import OPTIONS, SLOT_OPTIONS, Option, Value, declared_options
from anymove.uci.plugin_paths import read_paths

_COMBOS = [option for option in OPTIONS if option.kind]
_PATHS = "Plugins", "VariantPath"
_SHAPING = {*_PATHS, "Pieces", "Conditions", "UCI_Chess960", *(option.name for option in _COMBOS)}


class Player(NamedTuple):
    """The rules to play by, and who chooses the moves."""

    rules: Rules
    pick: Pick


class Settings:
    """Options arrive in any order, so nothing is loaded or refused before it is needed."""

    def __init__(
        self,
        report: Callable[[str], None],
        presets: Mapping[str, Value],
        plugins: tuple[str | ModuleType, ...],
        dialect: Dialect = UCI,
    ) -> None:
        """`report` sends an `info string`. The other arguments come from the command line."""
        self.dialect = dialect
        self.values: dict[str, Value] = {option.name: option.default for option in OPTIONS}
        self.values.update(presets)
        self._report = report
        self._plugins = plugins
        self._catalog: Catalog | None = None
        self._bad_values: dict[str, OptionError] = {}
        self._selected: Player | AnymoveError | None = None

    def set(self, option: Option, text: str) -> None:
        before = self.values[option.name]
        try:
            self.values[option.name] = option.read(text)
        except OptionError as error:
            if option.name not in _SHAPING:
                raise
            self._bad_values[option.name], self._selected = error, None
            return
        self._bad_values.pop(option.name, None)
        # The same value again is worth another try only if it failed: the file may be mended.
        is_settled = self.values[option.name] == before and isinstance(self._selected, Player)
        if option.name in _SHAPING and not is_settled:
            self._selected = None
            if option.name in _PATHS:
                self._catalog = None

    def adopt(self, dialect: Dialect) -> None:
        """Its own game is played, unless another has been chosen."""
        self.dialect, self._selected = dialect, None
        if self.values["UCI_Variant"] == DEFAULT_VARIANT:
            self.values["UCI_Variant"] = dialect.game

    def declarations(self, protocol: Dialect) -> list[str]:
        options = declared_options(protocol, self.dialect)
        return [each.declare(self.values[each.name], self.catalog(), protocol) for each in options]

    def player(self) -> Player:
        """Raises while an option cannot be followed: playing on by other rules would mislead."""
        if self._selected is None:
            try:
                self._selected = self._select(self.catalog())
            except AnymoveError as error:
                self._selected = error
        if isinstance(self._selected, AnymoveError):
            raise self._selected.with_traceback(None)
        return self._selected

    def prepare(self) -> Player | None:
        """`player`, ahead of need. A problem is reported only when it is new."""
        is_new = self._selected is None
        try:
            return self.player()
        except AnymoveError as error:
            if is_new:
                self._report(f"error {error}")
            return None

    def catalog(self) -> Catalog:
        if self._catalog is None:
            paths = [path for name in _PATHS for path in read_paths(str(self.values[name]))]
            named = with_environment([*self._plugins, *paths])
            self._catalog = Catalog(named, strict=False)
            for failure in self._catalog.failures:
                self._report(f"warning {failure}")
        return self._catalog

    def _select(self, catalog: Catalog) -> Player:
        if problems := [*catalog.named_failures, *self._bad_values.values()]:
            raise OptionError("; ".join(map(str, problems)))
        chosen = {option.name: str(self.values[option.name]) for option in _COMBOS}
        variant = chosen["UCI_Variant"]
        declared = DEFAULT_VARIANT if variant.lower() == FISCHERANDOM else variant
        # A GUI keeps the combos set while the variant changes, so a slot may be missing.
        slots = slots_of(catalog.find(VARIANT, declared).item)
        pieces = {slot: chosen[name] for name, slot in SLOT_OPTIONS.items() if slot in slots}
        pieces |= parse_pieces(self._words("Pieces"))
        chess960 = bool(self.values["UCI_Chess960"])
        rules = select_rules(
            catalog,
            variant,
            chess960=chess960,
            pieces=pieces,
            conditions=self._words("Conditions"),
            dialect=self.dialect.name,
        )
        return Player(rules, load_picker(rules, chosen["Picker"]))

    def _words(self, name: str) -> list[str]:
        return str(self.values[name]).replace(",", " ").split()
