"""The engine's options: how each is declared, and how a value for it is read."""

from typing import NamedTuple

from anymove.board.errors import OptionError, quote, suggest
from anymove.board.limits import whole_number
from anymove.board.piece import SLOT_NAMES
from anymove.host.catalog import Catalog
from anymove.host.contracts import MOVE_GENERATOR, PICKER, STANDARD, VARIANT, Kind
from anymove.host.pickers import DEFAULT_PICKER
from anymove.host.selection import DEFAULT_VARIANT

LARGEST_SPIN = 2**31 - 1
EMPTY = "<empty>"

Value = str | int | bool


class Option(NamedTuple):
    """A spin has `bounds`. A combo offers the catalog's names of one `kind`."""

    name: str
    default: Value
    bounds: tuple[int, int] | None = None
    kind: Kind | None = None

    def choices(self, catalog: Catalog) -> list[str]:
        assert self.kind
        return list(dict.fromkeys([str(self.default), *catalog.names(self.kind)]))

    def declare(self, current: Value, catalog: Catalog) -> str:
        if self.bounds:
            form = f"spin default {current} min {self.bounds[0]} max {self.bounds[1]}"
        elif self.kind:
            form = " var ".join([f"combo default {current}", *self.choices(catalog)])
        elif isinstance(self.default, bool):
            form = f"check default {str(current).lower()}"
        else:
            form = f"string default {current or EMPTY}"
        return f"option name {self.name} type {form}"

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
    Option("UCI_Chess960", False),
    Option("UCI_Variant", DEFAULT_VARIANT, kind=VARIANT),
    Option("UCI_Opponent", ""),
    Option("UCI_AnalyseMode", False),
    Option("Ponder", False),
    # No effect: lichess-bot's stock settings send these, and fail if one is missing.
    Option("Threads", 1, (1, 1024)),
    Option("Hash", 16, (1, 33_554_432)),
    Option("SyzygyPath", ""),
    Option("UCI_ShowWDL", False),
)
_BY_NAME = {option.name.lower(): option for option in OPTIONS}


def parse_setoption(arguments: str) -> tuple[Option, str]:
    words = arguments.split()
    keywords = [word.lower() for word in words]
    if "name" not in keywords:
        raise OptionError('setoption needs "name NAME value VALUE"')
    first = keywords.index("name") + 1
    end = keywords.index("value", first) if "value" in keywords[first:] else len(words)
    name = " ".join(words[first:end])
    if not (option := _BY_NAME.get(name.lower())):
        raise OptionError(f"no option {quote(name)}; {suggest(name, _BY_NAME)}")
    # The value keeps its own spaces, since it may be a path.
    value = arguments.split(None, end + 1)[end + 1 :]
    return option, "".join(value).strip()
