"""Our own sections and a file's, and the line of parents that each inherits from."""

import os
from difflib import get_close_matches
from functools import cache, lru_cache, partial

from anymove import DeferredVariant, Variant
from anymove_plugins.variant_files.plugin import own_text
from anymove_plugins.variant_files.sections import Section, quoted, read_sections

MOST_PARENTS = 100


@cache
def own_sections() -> dict[str, Section]:
    parents, variants = (
        read_sections(name, own_text(name).splitlines(), is_ours=True)
        for name in ("parents.ini", "variants.ini")
    )
    return parents | variants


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
    from anymove_plugins.variant_files.game import Game
    from anymove_plugins.variant_files.variant import variant_of

    game = Game(_ancestry(sections, section))
    family = game["family"] if section.is_ours else os.path.basename(section.file)
    return variant_of(game)._replace(family=family)


def _ancestry(sections: dict[str, Section], section: Section) -> list[Section]:
    """The eldest first. A file's own section hides ours of that name, except from itself."""
    line = [section]
    while name := section.parent.lower():
        known = own_sections() | ({} if section.is_ours else sections)
        parent = known.get(name)
        if parent is section:
            parent = own_sections().get(name, parent)
        if parent is None:
            nearest = get_close_matches(name[:60], known, 1)
            hint = f"; did you mean {quoted(nearest[0])}?" if nearest else ""
            raise section.error(section.line, f"there is no parent {quoted(section.parent)}{hint}")
        if any(parent is each for each in line):
            names = " > ".join(quoted(each.name) for each in [*line, parent])
            raise section.error(section.line, f"the parents go in a circle: {names}")
        if len(line) > MOST_PARENTS:
            raise line[0].error(line[0].line, f"the limit is {MOST_PARENTS} generations of parents")
        line.append(section := parent)
    return line[::-1]
