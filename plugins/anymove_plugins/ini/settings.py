"""What a section says once it has inherited from its parents, key by key."""

import re
from collections.abc import Iterable
from typing import Any

from anymove import Color, PluginError, square_at
from anymove_plugins.ini.keys import (
    ALIASES,
    CUSTOM,
    DEFAULT_KINDS,
    IGNORED,
    KEYS,
    KINDS,
    LOOK_KEYS,
    OLDER,
    OWN_KEYS,
    SIDES,
    Key,
)
from anymove_plugins.ini.sections import Section, hint, quoted
from anymove_plugins.ini.values import MOST_FILES, Cells


def _forms(name: str, key: Key) -> dict[str, str]:
    """The names under which a key's values are kept, each with its default."""
    if key.for_black is None:
        return {name: key.default}
    return {name + SIDES[0]: key.default, name + SIDES[1]: key.for_black}


_TABLE = KEYS | OWN_KEYS | LOOK_KEYS
_DEFAULTS = {
    form: key.read(default, DEFAULT_KINDS)
    for name, key in _TABLE.items()
    for form, default in _forms(name, key).items()
}
# How each spelling is read, and what it sets. The more particular come later, and so win.
_SPELLINGS = {name: (key, [*_forms(name, key)]) for name, key in _TABLE.items()}
_SPELLINGS |= {form: (key, [form]) for key, forms in _SPELLINGS.values() for form in forms}
_SPELLINGS = {
    alias: (_SPELLINGS[names[0]][0], [form for name in names for form in _SPELLINGS[name][1]])
    for alias, names in ALIASES.items()
} | _SPELLINGS
_KNOWN = {*_SPELLINGS, *KINDS, *OLDER, *IGNORED} - {*OWN_KEYS}


class Settings:
    """`settings[key]` is a value, and `settings[key, color]` that of one side.

    `kinds` has the letter of each kind of man that is defined, and `moves` its Betza notation.
    """

    def __init__(self, ancestry: list[Section]) -> None:
        self.section = ancestry[-1]
        self.kinds: dict[str, str] = {}
        self.moves = dict(KINDS)
        self._values = dict(_DEFAULTS)
        self._origins: dict[str, tuple[Section, str]] = {}
        for section in ancestry:
            self._inherit(section)
        self.files: int = self["maxFile"] + 1
        self.ranks: int = self["maxRank"] + 1

    def __getitem__(self, key: str | tuple[str, Color]) -> Any:
        return self._values[key if isinstance(key, str) else key[0] + SIDES[key[1]]]

    def zone(self, key: str | tuple[str, Color]) -> frozenset[int]:
        cells: Cells = self[key]
        return frozenset(square_at(x, y) for x, y in cells if x < self.files and y < self.ranks)

    def zones(self, key: str) -> dict[Color, frozenset[int]]:
        return {color: self.zone((key, color)) for color in Color}

    def is_users(self, key: str) -> bool:
        """Whether a section of the user's file has set it."""
        return key in self._origins and not self._origins[key][0].is_ours

    def place(self, key: str) -> str:
        """The file, the line and the key as they spell it. An inherited one is at the header."""
        section, spelt = self._origins.get(key, (None, key))
        if section and section.is_ours == self.section.is_ours:
            return f"{section.file}, line {section.entries[spelt].line}: {spelt}"
        source = f"inherited from {section.name}" if section else "left at its default"
        return f"{self.section.file}, line {self.section.line}: {spelt}, {source}"

    def refusal(self, key: str, problem: str) -> PluginError:
        return PluginError(f"{self.place(key)}: {problem}")

    def _inherit(self, section: Section) -> None:
        for line, problem in section.flaws:
            raise section.error(line, problem)
        for name, (line, _) in section.entries.items():
            if name not in _KNOWN and not section.is_ours:
                raise section.error(line, f"there is no key {quoted(name)}{hint(name, _KNOWN)}")
        given = [name for name, entry in section.entries.items() if entry.value]
        self._values["title"] = ()  # An heir is another game.
        for kind in (kind for kind in KINDS if kind in given):
            self._define(section, kind)
        names = [name for name in _SPELLINGS if name in given]
        if "maxRank" in names:  # The older keys count ranks from either side.
            self._set(section, "maxRank", ["maxRank"], self._read(section, "maxRank"))
        self._translate(section, {n: self._read(section, n) for n in OLDER if n in given})
        for name in names:
            self._set(section, name, _SPELLINGS[name][1], self._read(section, name))

    def _read(self, section: Section, name: str) -> Any:
        line, value = section.entries[name]
        try:
            return (OLDER.get(name) or _SPELLINGS[name][0]).read(value, self.kinds)
        except ValueError as wanted:
            raise section.error(line, f"{name} must be {wanted}, not {quoted(value)}") from None

    def _set(self, section: Section, name: str, forms: Iterable[str], value: Any) -> None:
        for form in forms:
            self._values[form] = self._values[form] | value if isinstance(value, dict) else value
            self._origins[form] = section, name

    def _translate(self, section: Section, older: dict[str, Any]) -> None:
        def ranks(name: str, key: str, low: int, high: int) -> None:
            for color in Color:
                own = (self["maxRank"] - y if color else y for y in range(low, high + 1))
                cells = frozenset((x, y) for y in own for x in range(MOST_FILES) if y >= 0)
                self._set(section, name, [key + SIDES[color]], cells)

        if "promotionRank" in older:
            ranks("promotionRank", "promotionRegion", older["promotionRank"], self["maxRank"])
        for name in older.keys() & {"doubleStepRank", "doubleStepRankMin"}:
            low, high = older.get("doubleStepRankMin", 1), older.get("doubleStepRank", 1)
            ranks(name, "doubleStepRegion", low, high)
        if older.get("dropOnTop"):
            self._set(section, "dropOnTop", ["enclosingDrop"], "top")

    def _define(self, section: Section, kind: str) -> None:
        """A kind that loses its letter, if only to get it back, is no longer promoted to."""
        line, value = section.entries[kind]
        is_custom = kind in CUSTOM
        form = r"-|([A-Za-z])" + (r"\s*:\s*(\S*)" if is_custom else r"(?:\s*:\s*(\S+))?")
        match = re.fullmatch(form, value)
        if not match or (match[2] and not is_custom and kind != "king"):
            wanted = "a letter and Betza notation, such as c:WAD" if is_custom else "a letter"
            raise section.error(line, f"{kind} must be {wanted}, or -, not {quoted(value)}")
        letter = (match[1] or "").lower()
        gone = [each for each in self.kinds if self.kinds[each] == letter] if letter else [kind]
        self.kinds = {each: own for each, own in self.kinds.items() if each not in gone}
        # A king, or a man that only gets other moves, is still the same man to a player.
        if letter not in ("", "k") and not is_custom and gone not in ([], [kind]):
            for key in "pieceNames", "pieceCharacters":
                self._values[key] = {k: v for k, v in self[key].items() if k[-1].lower() != letter}
        for key in (f"promotionPieceTypes{side}" for side in SIDES):
            self._values[key] = tuple(each for each in self[key] if each not in gone)
        if letter:
            self.kinds[kind], self.moves[kind] = letter, match[2] or KINDS[kind]
            self._origins[kind] = section, kind
        if letter and is_custom and "e" in self.moves[kind]:
            for side in SIDES:
                self._values[f"enPassantTypes{side}"] += (kind,)
