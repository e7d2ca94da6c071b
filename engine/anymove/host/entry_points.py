"""Reading the entry points of installed packages.

Importing `importlib.metadata` takes a third of the engine's start, so the ordinary case, a folder
of packages, is read directly.
"""

import os
import sys
from functools import reduce
from importlib import import_module
from typing import NamedTuple

_METADATA_FOLDERS = (".dist-info", ".egg-info")


class EntryPoint(NamedTuple):
    name: str
    target: str
    distribution: str

    def load(self) -> object:
        module, _, attributes = self.target.partition("[")[0].partition(":")
        path = filter(None, attributes.strip().split("."))
        return reduce(getattr, path, import_module(module.strip()))


def entry_points(group: str) -> list[EntryPoint]:
    """Of a package that is installed twice, the one earlier on the import path counts."""
    # On Windows the launcher itself is on the path.
    if not any(os.path.isfile(place) and not place.endswith(".exe") for place in sys.path):
        folders: dict[str, str] = {}
        for place in sys.path:
            for name in _metadata_folders(place):
                distribution = name.rpartition(".")[0].partition("-")[0]
                folders.setdefault(_normal(distribution), os.path.join(place, name))
        if points := [p for name, folder in folders.items() for p in _read(folder, group, name)]:
            return points
    from importlib import metadata  # For zip files, and installers with finders of their own.

    return [
        EntryPoint(point.name, point.value, _normal(point.dist.name if point.dist else ""))
        for point in metadata.entry_points(group=group)
    ]


def _normal(distribution: str) -> str:
    return distribution.lower().replace("_", "-").replace(".", "-")


def _metadata_folders(place: str) -> list[str]:
    try:
        return sorted(name for name in os.listdir(place or ".") if name.endswith(_METADATA_FOLDERS))
    except OSError:
        return []


def _read(folder: str, group: str, distribution: str) -> list[EntryPoint]:
    try:
        with open(os.path.join(folder, "entry_points.txt"), encoding="utf-8") as file:
            lines = [line.strip() for line in file]
    except (OSError, UnicodeError):
        return []
    points, section = [], None
    for line in lines:
        name, is_entry, target = line.partition("=")
        if line.startswith("["):
            section = line.strip("[] ")
        elif section == group and is_entry and not line.startswith(("#", ";")):
            points.append(EntryPoint(name.strip(), target.strip(), distribution))
    return points
