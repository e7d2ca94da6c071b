"""The engine's options: how each is declared, and how a value for it is read."""

from typing import NamedTuple

from anymove.board.errors import OptionError, quote, suggest
from anymove.board.limits import whole_number
from anymove.board.piece import SLOT_NAMES
from anymove.host.catalog import Catalog
from anymove.host.contracts import MOVE_GENERATOR, PICKER, STANDARD, VARIANT, Kind
from anymove.host.pickers import DEFAULT_PICKER
from anymove.host.selection import DEFAULT_VARIANT, variants_in
from anymove.notation.dialects import UCI, Dialect

LARGEST_SPIN = 2**31 - 1
EMPTY = "<empty>"

Value = str | int | bool


class Option(NamedTuple):
    """A spin has `bounds`. A combo offers the catalog's names of one `kind`.

    Every protocol takes it, and `protocols` has those that declare it.
    """

    name: str
    default: Value
    bounds: tuple[int, int] | None = None
    kind: Kind | None = None
    protocols: str = "uci usi ucci"

    def choices(self, catalog: Catalog, protocol: Dialect = UCI) -> list[str]:
        assert self.kind
        if self.kind is VARIANT and protocol is not UCI:
            return variants_in(catalog, protocol.name)
        return list(dict.fromkeys([str(self.default), *catalog.names(self.kind)]))

    def declare(self, current: Value, catalog: Catalog, protocol: Dialect) -> str:
        if self.bounds:
            form = f"spin default {current} min {self.bounds[0]} max {self.bounds[1]}"
        elif self.kind:
            form = " var ".join([f"combo default {current}", *self.choices(catalog, protocol)])
        elif isinstance(self.default, bool):
            form = f"check default {str(current).lower()}"
        else:
            form = f"string default {current or EMPTY}"
        name = self.name if protocol is UCI else self.name.replace(" ", "_")
        return f"option {'name ' if protocol.has_option_words else ''}{name} type {form}"

    def read(self, text: str) -> Value:
        """A combo's value is not checked here, since a later `Plugins` may bring it."""
        if self.bounds:
            return whole_number(text, self.name, *self.bounds)
        if isinstance(self.default, bool):
            if text.lower() not in ("true", "false"):
                raise OptionError(f"{self.name} must be true or false, not {quote(text)}")
            return text.lower() == "true"
        return "" if text == EMPTY else text


SLOT_OPTIONS = {slot.title(): slot for slot in SLOT_NAMES.values()}

OPTIONS = (
    Option("Seed", 0, (0, LARGEST_SPIN)),
    Option("Picker", DEFAULT_PICKER, kind=PICKER),
    Option("Delay", 0, (0, 3_600_000)),
    Option("Move Overhead", 100, (0, 60_000)),
    *(Option(name, STANDARD, kind=MOVE_GENERATOR) for name in SLOT_OPTIONS),
    Option("Plugins", ""),
    Option("VariantPath", ""),
    Option("Pieces", ""),
    Option("Conditions", ""),
    Option("UCI_Chess960", False, protocols="uci"),
    Option("UCI_Variant", DEFAULT_VARIANT, kind=VARIANT),
    Option("UCI_Opponent", "", protocols="uci"),
    Option("UCI_AnalyseMode", False, protocols="uci"),
    Option("Ponder", False, protocols="uci ucci"),
    Option("usemillisec", False, protocols="ucci"),
    # No effect: lichess-bot's stock settings send these, and fail if one is missing.
    Option("Threads", 1, (1, 1024), protocols="uci"),
    Option("Hash", 16, (1, 33_554_432), protocols="uci"),
    Option("SyzygyPath", "", protocols="uci"),
    Option("UCI_ShowWDL", False, protocols="uci"),
)
_BY_NAME = {option.name.lower(): option for option in OPTIONS}
_OTHER_NAMES = {
    "move_overhead": "move overhead",
    "usi_variant": "uci_variant",
    "usi_ponder": "ponder",
    "usi_hash": "hash",
    "hashsize": "hash",
}


def declared_options(protocol: Dialect = UCI, dialect: Dialect = UCI) -> list[Option]:
    options = [option for option in OPTIONS if protocol.name in option.protocols.split()]
    if not dialect.form:
        return options
    if protocol is UCI:  # From these, a client would conclude that the engine plays chess.
        options = [option for option in options if not option.name.startswith("UCI_")]
    return [each for each in options if each.kind is not MOVE_GENERATOR]  # Too long for uci2wb.


def parse_setoption(arguments: str, protocol: Dialect = UCI) -> tuple[Option, str]:
    if not protocol.has_option_words and (bare := arguments.split(None, 1)) and bare[0] != "name":
        arguments = f"name {bare[0]} value {''.join(bare[1:])}"
    words = arguments.split()
    keywords = [word.lower() for word in words]
    if "name" not in keywords:
        raise OptionError('setoption needs "name NAME value VALUE"')
    first = keywords.index("name") + 1
    end = keywords.index("value", first) if "value" in keywords[first:] else len(words)
    name = " ".join(words[first:end])
    if not (option := _BY_NAME.get(_OTHER_NAMES.get(name.lower(), name.lower()))):
        raise OptionError(f"no option {quote(name)}; {suggest(name, _BY_NAME)}")
    # The value keeps its own spaces, since it may be a path.
    value = arguments.split(None, end + 1)[end + 1 :]
    return option, "".join(value).strip()
