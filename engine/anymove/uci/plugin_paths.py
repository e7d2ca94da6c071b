"""The value of the `Plugins` option, which has to pass through a GUI that only writes Latin-1."""

import os
import sys
from collections.abc import Iterable
from urllib.parse import quote, unquote

from anymove.host.finding.discovery import split_paths

_ESCAPING = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()
_UNESCAPED = "/\\:".replace(os.pathsep, "")


def write_paths(paths: Iterable[str]) -> str:
    """Escaped as in a URL. Spaces are too, since Cute Chess cuts a value at words such as "min"."""
    return os.pathsep.join(quote(path, _UNESCAPED, *_ESCAPING) for path in paths)


def read_paths(text: str) -> list[str]:
    return [_meant(path) for path in split_paths(text)]


def _meant(path: str) -> str:
    """The file of that very name, or the one that Cute Chess spells so, or else an escaped name."""
    for reading in path, path.encode("utf-8", "surrogateescape").decode("latin-1"):
        if os.path.exists(os.path.expanduser(reading)):
            return reading
    return unquote(path, _ESCAPING[0], "surrogateescape")
