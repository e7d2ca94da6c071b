"""The text of a file as sections. What its keys mean is left until one is selected."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from anymove import PluginError

_HEADER = re.compile(r"\[([^]:]*)(?::([^]]*))?\]")
_COMMENT = re.compile(r"(?:^|\s)[#;]")


class Entry(NamedTuple):
    line: int
    value: str


@dataclass
class Section:
    """`flaws` has the lines that cannot be read, which spoil only this section and its heirs."""

    file: str
    line: int
    name: str
    parent: str
    is_ours: bool
    entries: dict[str, Entry] = field(default_factory=dict)
    flaws: list[Entry] = field(default_factory=list)

    def error(self, line: int, problem: str) -> PluginError:
        return PluginError(f"{self.file}, line {line}: {problem}")


def quoted(text: str) -> str:
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text[:60])
    return f'"{shown}..."' if len(text) > 60 else f'"{shown}"'


def hint(name: str, known: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in known}
    nearest = get_close_matches(name[:60].lower(), spellings, 1)
    return f"; did you mean {quoted(spellings[nearest[0]])}?" if nearest else ""


def read_sections(file: str, lines: Iterable[str], is_ours: bool = False) -> dict[str, Section]:
    """As in Fairy-Stockfish, what precedes the first is passed over, and a key's last use holds."""
    sections: dict[str, Section] = {}
    section = None
    for number, line in enumerate(lines, 1):
        text = _COMMENT.split(line, 1)[0].strip()
        if text.startswith("["):
            if not (header := _HEADER.match(text)):
                raise PluginError(f"{file}, line {number}: {quoted(text)} lacks its closing ]")
            section = Section(file, number, header[1].strip(), (header[2] or "").strip(), is_ours)
            first = sections.setdefault(section.name.lower(), section)
            if first is not section:
                problem = f"{quoted(section.name)} is already defined on line {first.line}"
                first.flaws.append(Entry(number, problem))
            text = text[header.end() :].strip()
        if text and section:
            key, equals, value = text.partition("=")
            if equals:
                section.entries[key.strip()] = Entry(number, value.strip())
            else:
                section.flaws.append(Entry(number, f"{quoted(text)} is not KEY = VALUE"))
    if not sections:
        raise PluginError(f"{file} has no section, such as [mygame:chess]")
    return sections
