"""Finding plugin modules: through entry points, by path and by module name."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from types import ModuleType
from typing import NamedTuple

from anymove.board.errors import PluginError, quote, shorten
from anymove.host.entry_points import entry_points
from anymove.host.hooks import PROJECT
from anymove.rules.blame import Source

ENVIRONMENT_VARIABLE = "ANYMOVE_PLUGINS"

PluginName = str | os.PathLike[str] | ModuleType


class Candidate(NamedTuple):
    """A plugin that is not yet imported."""

    source: Source
    load: Callable[[], object]


def installed_plugins() -> list[Candidate]:
    """Our own come first, so that installing a package can never take over their names."""
    points = sorted(
        entry_points(PROJECT), key=lambda p: (p.distribution != PROJECT, p.distribution)
    )
    return [Candidate(Source(point.name, None, point.distribution), point.load) for point in points]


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
            anchored.append(os.path.abspath(os.path.expanduser(path)))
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
    return Candidate(Source(name, plugin), partial(_run_file, plugin))


def _is_path(plugin: str | os.PathLike[str]) -> bool:
    if not isinstance(plugin, str) or plugin.lower().endswith(".py"):
        return True
    return not all(part.isidentifier() for part in plugin.split("."))


def _import_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        hint = f'; did you mean "{name}.py"?' if os.path.isfile(f"{name}.py") else ""
        raise PluginError(f"no plugin module {quote(name)}{hint}") from None


def _run_file(path: str) -> ModuleType:
    """Run the file afresh, under a name that cannot hide a real module."""
    module = ModuleType(f"anymove plugin {path}".replace(".", "_"))
    module.__file__ = path
    with open(path, "rb") as file:
        source = file.read()
    if source.startswith((b"\xff\xfe", b"\xfe\xff")):  # As PowerShell saves text.
        source = source.decode("utf-16").encode()
    sys.modules[module.__name__] = module
    search_path = sys.path.copy()
    sys.path.append(os.path.dirname(path))  # Like a script, it may import its neighbours.
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    finally:
        if sys.path[:-1] == search_path:  # Unless the plugin has changed the path itself.
            sys.path.pop()
    return module
