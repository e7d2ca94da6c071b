"""Our own sections and a file's, and the line of parents that each inherits from."""

import os
from functools import cache, lru_cache, partial

from anymove import DeferredVariant, Variant
from anymove_plugins.ini.parents import Parent
from anymove_plugins.ini.plugin import FOLDER, own_files
from anymove_plugins.ini.sections import Section, hint, quoted, read_sections
from anymove_plugins.ini.settings import Settings
from anymove_plugins.ini.variant import variant_of

MOST_PARENTS = 100
# Our variants in Python for which Fairy-Stockfish has the same keys.
AGREED = (
    "3check 5check almost amazon antichess asean atomic berolina capablanca caparandom chancellor "
    "chess chessgi chigorin embassy extinction giveaway gothic grand gustav3 hoppelpoppel janus "
    "judkins kinglet kingofthehill knightmate loop losalamos losers makruk minishogi modern "
    "newzealand placement pocketknight shatranj shogi suicide "
)


@cache
def own_sections() -> dict[str, Section]:
    files = [FOLDER / "parents.ini", *own_files()]
    read = (read_sections(file.name, file.read_text("utf-8").splitlines(), True) for file in files)
    agreed = {name: Section(files[0].name, 1, name, name, is_ours=True) for name in AGREED.split()}
    return agreed | {name: section for sections in read for name, section in sections.items()}


# Rules are equal only if their conditions are the same objects, so each variant is built once.
@cache
def built_in(name: str) -> Variant:
    return _build({}, own_sections()[name])


@lru_cache(maxsize=8)
def variants_in(file: str, lines: tuple[str, ...]) -> list[DeferredVariant]:
    sections = read_sections(file, lines)
    return [
        DeferredVariant(each.name, cache(partial(_build, sections, each)), each.line)
        for each in sections.values()
    ]


def _build(sections: dict[str, Section], section: Section) -> Variant:
    eldest, *rest = _ancestry(sections, section)
    parent = _parent(eldest.name) if eldest.parent else None
    settings = Settings([*(parent.sections if parent else [eldest]), *rest])
    family = os.path.basename(section.file)
    if section.is_ours:
        family = family.removesuffix(".ini").replace("-", " ").capitalize()
    return variant_of(settings, parent, family)


@cache
def _parent(name: str) -> Parent:
    return Parent(own_sections()[name])


def _ancestry(sections: dict[str, Section], section: Section) -> list[Section]:
    """The eldest first. A file's own section hides ours of that name, except from itself."""
    line = [section]
    while (name := section.parent.lower()) and not (section.is_ours and name == section.name):
        known = own_sections() | ({} if section.is_ours else sections)
        parent = known.get(name)
        if parent is section:
            parent = own_sections().get(name, parent)
        if parent is None:
            problem = f"there is no parent {quoted(section.parent)}{hint(name, known)}"
            raise section.error(section.line, problem)
        if any(parent is each for each in line):
            names = " > ".join(quoted(each.name) for each in [*line, parent])
            raise section.error(section.line, f"the parents go in a circle: {names}")
        if len(line) > MOST_PARENTS:
            raise line[0].error(line[0].line, f"the limit is {MOST_PARENTS} generations of parents")
        line.append(section := parent)
    return line[::-1]
