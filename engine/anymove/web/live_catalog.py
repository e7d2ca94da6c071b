"""The catalog of plugins, loaded again whenever one of their files is saved."""

import os
import re
import secrets
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from anymove.board.errors import (
    AnymoveError,
    AnymoveWarning,
    OptionError,
    PluginError,
    PositionError,
)
from anymove.host.catalog import Catalog
from anymove.host.selection import refusals, select_rules
from anymove.web.game_cache import GameCache
from anymove.web.watchdog import StuckError, run_watched

T = TypeVar("T")

REMEMBERED_RULES = 16
REMEMBERED_VERSIONS = 8
# How long one call of a plugin may take, and how long once a file has been saved again.
CALL_SECONDS = 10.0
OUTDATED_CALL_SECONDS = 1.0


class ChoiceError(OptionError):
    """Rules that one version does not offer, though another may."""


class Choice(NamedTuple):
    """Rules, by the names that a request gives."""

    variant: str
    chess960: bool
    pieces: tuple[tuple[str, str], ...]
    conditions: tuple[str, ...]


class Version:
    """One load of the plugins, and the games under rules that were chosen from it.

    `failures` says why it cannot play some rules that an older version can.
    """

    def __init__(self, catalog: Catalog, files: list[str]) -> None:
        self.catalog = catalog
        self.token = secrets.token_hex(8)
        self.games = lru_cache(REMEMBERED_RULES)(self._new_games)
        self.failures: dict[Choice | None, str] = {}
        self.lines: dict[str, list[str]] = {}
        for file in files:
            with suppress(OSError):
                self.lines[file] = Path(file).read_text("utf-8", "replace").split("\n")

    def _new_games(self, choice: Choice) -> GameCache:
        arguments: dict[str, Any] = choice._asdict() | {"pieces": dict(choice.pieces)}
        with warnings.catch_warnings(record=True, action="always", category=AnymoveWarning) as said:
            try:
                rules = select_rules(self.catalog, **arguments)
            except OptionError as error:
                raise ChoiceError(str(error)) from None
        # A start that only a swap or a condition spoils is no fault of the file.
        try:
            with suppress(PluginError):  # A swap may stand in for a generator that is broken.
                is_plain = not (choice.pieces or choice.conditions)
                plain = rules if is_plain else select_rules(self.catalog, choice.variant)
                plain.position(warn=lambda message: None)
        except PositionError as error:
            raise PluginError(str(error)) from None
        return GameCache(rules, [str(each.message) for each in said])

    def located(self, problem: str, good: "Version") -> str:
        """A problem with a name gets the first line with it that has changed since it was good."""
        names = [] if ", line " in problem else re.findall(r'"([^"]+)"', problem)
        for file, lines in self.lines.items():
            for number, line in _edits(good.lines.get(file, []), lines):
                if any(name.lower() in line.lower() for name in names):
                    place = f"{file}, line {number}"
                    if f"({file})" in problem:
                        return problem.replace(file, place, 1)
                    # A header with a typo is refused under another name than was chosen.
                    reasons = [*refusals(self.catalog).values(), f"{place}: {problem}"]
                    return next(each for each in reasons if each.startswith(f"{place}: "))
        return problem


def _edits(before: list[str], after: list[str]) -> Iterator[tuple[int, str]]:
    """Each line that came or went, with the number of its place in the file as it is now."""
    for change, start, end, at, to in SequenceMatcher(None, before, after).get_opcodes():
        if change == "equal":
            continue
        for lines in after[at:to], before[start:end]:
            for offset, line in enumerate(lines):
                yield min(at + offset, max(at, to - 1)) + 1, line


class LiveCatalog:
    """Each choice of rules is played by the newest version that can. `saves` counts the edits."""

    def __init__(self, catalog: Catalog) -> None:
        self.saves = 0
        self._named = catalog.named
        self._stamps = self._read_stamps()
        self._load_error: str | None = None
        self._versions = [Version(catalog, [*self._stamps])]  # The newest first.
        # However often a broken file is saved, these stay.
        self._standing_in: dict[Choice | None, Version] = {}

    @property
    def error(self) -> str | None:
        """Why the files as they are now are not the version in use, for any rules."""
        return self._load_error or next(reversed(self._versions[0].failures.values()), None)

    def run(self, work: Callable[[Version], T], choice: Choice | None) -> tuple[T, str | None]:
        """Do some work, and say why if the files as they are now could not."""
        self._take_up_edits()
        able = [each for each in self._versions if choice not in each.failures]
        try:
            used, result = able[0], self._run_with(work, able[0])
        except (PluginError, ChoiceError) as error:
            # A file can load well and fail only when its code runs, even many moves later.
            for used in able[1:]:
                with suppress(AnymoveError):
                    result = self._run_with(work, used)
                    break
            else:
                raise
            for newer in able[: able.index(used)]:
                newer.failures[choice] = newer.located(str(error), used)
        if failure := self._versions[0].failures.get(choice):
            self._standing_in[choice] = used
        else:
            self._standing_in.pop(choice, None)
        return result, self._load_error or failure

    def _run_with(self, work: Callable[[Version], T], version: Version) -> T:
        try:
            return run_watched(partial(work, version), self._patience)
        except StuckError:
            version.games.cache_clear()  # A table may be half built.
            raise

    def _patience(self) -> float:
        return CALL_SECONDS if self._read_stamps() == self._stamps else OUTDATED_CALL_SECONDS

    def _take_up_edits(self) -> None:
        if (stamps := self._read_stamps()) == self._stamps:
            return
        self._stamps, self._load_error = stamps, None
        self.saves += 1
        try:
            catalog = run_watched(partial(Catalog, self._named), self._patience)
        except PluginError as error:
            self._load_error = str(error)
            return
        versions = [Version(catalog, [*stamps]), *self._versions]
        needed = [
            each for each in versions[REMEMBERED_VERSIONS:] if each in self._standing_in.values()
        ]
        self._versions = versions[:REMEMBERED_VERSIONS] + needed

    def _read_stamps(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        for plugin in self._named:
            if isinstance(plugin, str) and os.path.isabs(plugin):
                with suppress(OSError):  # Loading reports a file that is gone.
                    status = os.stat(plugin)
                    stamps[plugin] = status.st_mtime_ns, status.st_size
        return stamps
