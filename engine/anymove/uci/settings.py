"""The options' values, and the rules and picker that they come to when next needed."""

from collections.abc import Callable, Mapping
from types import ModuleType
from typing import NamedTuple

from anymove.board.errors import AnymoveError, NotationError, OptionError
from anymove.board.variant import slots_of
from anymove.host.catalog import Catalog
from anymove.host.contracts import STANDARD, VARIANT
from anymove.host.finding.discovery import with_environment
from anymove.host.pickers import Pick, load_picker
from anymove.host.selection import parse_pieces, select_rules
from anymove.rules.rules import Rules
from anymove.uci.options import OPTIONS, SLOT_OPTIONS, Option, Value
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
    ) -> None:
        """`presets` and `plugins` come from the command line. `report` sends an `info string`."""
        self.values: dict[str, Value] = {option.name: option.default for option in OPTIONS}
        self.values.update(presets)
        self._report = report
        self._plugins = plugins
        self._catalog: Catalog | None = None
        self._accepted = {option.name: str(option.default) for option in _COMBOS}
        self._player: Player | None = None
        self._stale = True

    def set(self, option: Option, value: Value) -> None:
        changed = self.values[option.name] != value
        self.values[option.name] = value
        # The same value again is worth another try only if it failed: the file may be mended.
        if option.name in _SHAPING and (changed or not self._is_sound()):
            self._stale = True
            if option.name in _PATHS:
                self._catalog = None

    def declarations(self) -> list[str]:
        return [option.declare(self.values[option.name], self.catalog()) for option in OPTIONS]

    def player(self) -> Player | None:
        """None while the rules cannot be had: playing on by other rules would mislead."""
        if self._stale:
            self._stale = False
            try:
                self._player = self._select(self.catalog())
            except AnymoveError as error:
                self._player = None
                self._report(f"error {error}")
        return self._player

    def _is_sound(self) -> bool:
        return bool(
            self._player
            and self._catalog
            and not self._catalog.named_failures
            and all(self.values[name] == value for name, value in self._accepted.items())
        )

    def catalog(self) -> Catalog:
        if self._catalog is None:
            paths = [path for name in _PATHS for path in read_paths(str(self.values[name]))]
            named = with_environment([*self._plugins, *paths])
            self._catalog = Catalog(named, strict=False)
            for failure in self._catalog.failures:
                self._report(f"warning {failure}")
            for failure in self._catalog.named_failures:
                self._report(f"error {failure}")
        return self._catalog

    def _select(self, catalog: Catalog) -> Player:
        chosen = {option.name: self._choice(catalog, option) for option in _COMBOS}
        variant = chosen["UCI_Variant"]
        # A GUI keeps the combos set while the variant changes, so a slot may be missing.
        slots = slots_of(catalog.find(VARIANT, variant).item)
        pieces = {slot: chosen[name] for name, slot in SLOT_OPTIONS.items() if slot in slots}
        pieces |= parse_pieces(self._words("Pieces"))
        chess960 = bool(self.values["UCI_Chess960"])
        rules = select_rules(
            catalog, variant, chess960=chess960, pieces=pieces, conditions=self._words("Conditions")
        )
        return Player(rules, load_picker(rules, chosen["Picker"]))

    def _words(self, name: str) -> list[str]:
        return str(self.values[name]).replace(",", " ").split()

    def _choice(self, catalog: Catalog, option: Option) -> str:
        """A combo's value if it is on offer. Like any bad value, another changes nothing."""
        assert option.kind
        wanted = str(self.values[option.name])
        try:
            if not (option.default == STANDARD and wanted.lower() == STANDARD):
                catalog.find(option.kind, wanted)
            self._accepted[option.name] = wanted
        except (OptionError, NotationError) as error:
            if not catalog.get(option.kind, self._accepted[option.name]):
                self._accepted[option.name] = str(option.default)
            self._report(f"error {error} ({option.name} stays {self._accepted[option.name]})")
        return self._accepted[option.name]
