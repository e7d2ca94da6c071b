"""The catalog of plugins, loaded again whenever one of their files is saved."""

import os
import secrets
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeVar

from anymove.board.errors import AnymoveError, AnymoveWarning, PluginError
from anymove.host.catalog import Catalog
from anymove.host.selection import select_rules
from anymove.web.game_cache import GameCache
from anymove.web.watchdog import StuckError, run_watched

T = TypeVar("T")

REMEMBERED_RULES = 16
REMEMBERED_VERSIONS = 8
# How long one call of a plugin may take, and how long once a file has been saved again.
CALL_SECONDS = 10.0
OUTDATED_CALL_SECONDS = 1.0


class Choice(NamedTuple):
    """Rules, by the names that a request gives."""

    variant: str
    chess960: bool
    pieces: tuple[tuple[str, str], ...]
    conditions: tuple[str, ...]


class Version:
    """One load of the plugins, and the games under rules that were chosen from it."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.token = secrets.token_hex(8)
        self.games = lru_cache(REMEMBERED_RULES)(self._new_games)

    def _new_games(self, choice: Choice) -> GameCache:
        arguments: dict[str, Any] = choice._asdict() | {"pieces": dict(choice.pieces)}
        with warnings.catch_warnings(record=True, action="always", category=AnymoveWarning) as said:
            rules = select_rules(self.catalog, **arguments)
        return GameCache(rules, [str(each.message) for each in said])


class LiveCatalog:
    """`error` says why the files as they are now are not the version in use."""

    def __init__(self, catalog: Catalog) -> None:
        self.error: str | None = None
        self._named = catalog.named
        self._stamps = self._read_stamps()
        self._versions = [Version(catalog)]  # The newest first.

    def run(self, work: Callable[[Version], T]) -> T:
        """Do some work with the newest version that is able to."""
        self._take_up_edits()
        try:
            return self._run_with(work, self._versions[0])
        except PluginError as error:
            # A file can load well and fail only when its code runs, even many moves later.
            for age, older in enumerate(self._versions[1:], 1):
                with suppress(AnymoveError):
                    result = self._run_with(work, older)
                    self._versions, self.error = self._versions[age:], str(error)
                    return result
            raise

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
        self._stamps, self.error = stamps, None
        try:
            catalog = run_watched(partial(Catalog, self._named), self._patience)
            self._versions.insert(0, Version(catalog))
        except PluginError as error:
            self.error = str(error)
        del self._versions[REMEMBERED_VERSIONS:]

    def _read_stamps(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        for plugin in self._named:
            if isinstance(plugin, str) and os.path.isabs(plugin):
                with suppress(OSError):  # Loading reports a file that is gone.
                    status = os.stat(plugin)
                    stamps[plugin] = status.st_mtime_ns, status.st_size
        return stamps
