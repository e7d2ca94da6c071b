"""Finding plugin modules: through entry points, by path and by module name."""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable, Collection, Iterable
from functools import partial
from importlib.metadata import entry_points
from types import ModuleType
from typing import NamedTuple

from anymove.board.errors import FileError, PluginError, quote, shorten
from anymove.host.finding.plugin_files import run_file
from anymove.host.hooks import PROJECT
from anymove.offers.offer import Source

ENVIRONMENT_VARIABLE = "ANYMOVE_PLUGINS"
MAX_DATA_BYTES = 1 << 20

PluginName = str | os.PathLike[str] | ModuleType


class Candidate(NamedTuple):
    """A plugin that is not yet imported."""

    source: Source
    load: Callable[[], object]


def installed_plugins(groups: Collection[str]) -> dict[str, list[Candidate]]:
    """Our own come first, so that installing a package can never take over their names."""
    everything = entry_points()
    present = everything.groups.intersection(groups)
    points = [point for group in present for point in everything.select(group=group)]
    # Reading a distribution's name parses its whole description, so each is read once.
    names = {dist: _normal(dist.name if dist else "") for dist in {point.dist for point in points}}
    found: dict[str, list[Candidate]] = {group: [] for group in groups}
    for p in sorted(points, key=lambda point: (names[point.dist] != PROJECT, names[point.dist])):
        found[p.group].append(Candidate(Source(p.name, None, names[p.dist]), p.load))
    return found


def _normal(distribution: str | None) -> str:
    return (distribution or "").lower().replace("_", "-").replace(".", "-")


def with_environment(plugins: Iterable[PluginName]) -> tuple[str | ModuleType, ...]:
    """Those in `ANYMOVE_PLUGINS` and then these, `anchor`ed."""
    return anchor([*split_paths(os.environ.get(ENVIRONMENT_VARIABLE, "")), *plugins])


def split_paths(text: str) -> list[str]:
    """A list in the manner of PATH. Windows puts quotes around a path that it copies."""
    paths = (path.strip().strip('"') for path in text.split(os.pathsep))
    return [path for path in paths if path]


def anchor(plugins: Iterable[PluginName]) -> tuple[str | ModuleType, ...]:
    """Make paths absolute, so that they mean the same in another folder or process."""
    anchored: list[str | ModuleType] = []
    for plugin in plugins:
        if not isinstance(plugin, str | os.PathLike | ModuleType):
            raise PluginError(f"a plugin is a path, a module or its name, not {quote(plugin)}")
        if not isinstance(plugin, ModuleType) and _is_path(plugin):
            path = os.fspath(plugin).replace("\0", "\\0")  # No file's name holds a NUL.
            try:
                anchored.append(os.path.abspath(os.path.expanduser(path)))
            except FileNotFoundError:
                problem = f"no plugin file {quote(path)}: the working directory no longer exists"
                raise PluginError(problem) from None
        elif isinstance(plugin, str | ModuleType):
            anchored.append(plugin)
    return tuple(dict.fromkeys(anchored))


def named_plugin(plugin: str | ModuleType) -> Candidate:
    """The candidate for one result of `anchor`."""
    if isinstance(plugin, ModuleType):
        return Candidate(Source(plugin.__name__, getattr(plugin, "__file__", None)), lambda: plugin)
    if not os.path.isabs(plugin):
        return Candidate(Source(shorten(plugin)), partial(_import_module, plugin))
    if os.path.isdir(plugin):
        raise PluginError(f"the plugin {shorten(plugin, 260)} is a folder, not a Python file")
    if not os.path.exists(plugin):
        raise PluginError(f"no plugin file {shorten(plugin, 260)}")
    name = os.path.splitext(os.path.basename(plugin))[0]
    status = os.stat(plugin)
    source = Source(name, plugin, version=(status.st_mtime_ns, status.st_size))
    return Candidate(source, partial(run_file, plugin))


def lines_of(path: str) -> list[str]:
    """Those of a file that a plugin offers to read."""
    from anymove.notation.lines import read_lines

    if not os.path.isfile(path) or os.path.getsize(path) > MAX_DATA_BYTES:
        raise PluginError(f"{shorten(path, 260)} must be an ordinary file of at most 1 MiB")
    try:
        return [line.text for line in read_lines(path)]
    except FileError as error:
        raise PluginError(str(error)) from None


def suffix_of(plugin: str | ModuleType) -> str:
    """Such as "py", or "" if it has none."""
    return os.path.splitext(plugin)[1][1:].lower() if isinstance(plugin, str) else ""


def _is_path(plugin: str | os.PathLike[str]) -> bool:
    if not isinstance(plugin, str) or plugin.lower().endswith(".py"):
        return True
    is_file = "." in plugin and os.path.isfile(plugin)
    return is_file or not all(part.isidentifier() for part in plugin.split("."))


def _import_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        hint = f'; did you mean "{name}.py"?' if os.path.isfile(f"{name}.py") else ""
        raise PluginError(f"no plugin module {quote(name)}{hint}") from None
