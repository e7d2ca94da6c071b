"""Our entry in Cute Chess's list of engines."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from anymove.board.errors import FileError
from anymove.board.variant import write_pieces
from anymove.cli.output_file import replacing
from anymove.host.catalog import Catalog
from anymove.host.contracts import VARIANT
from anymove.host.selection import DEFAULT_VARIANT
from anymove.rules.rules import Rules

_NAME = "anymove"
_LARGEST_FILE = 64 << 20


def default_engines_file() -> Path:
    if sys.platform == "win32":
        folder = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
    else:
        folder = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(folder, "cutechess", "engines.json")


def register(file: Path, executable: str, rules: Rules, catalog: Catalog) -> bool:
    """Add or update the entry, and keep all else. True if it was there already."""
    engines = _read(file)
    entry = next((engine for engine in engines if engine.get("name") == _NAME), None)
    existed = entry is not None
    if entry is None:
        engines.append(entry := {"name": _NAME})
    others = [name for name in catalog.names(VARIANT) if name != DEFAULT_VARIANT]
    entry.update(
        command=executable,
        protocol="uci",
        workingDirectory=os.path.dirname(executable),
        variants=["standard", "fischerandom", *others],
    )
    _store_option(entry, "Plugins", os.pathsep.join(map(str, catalog.named)))
    _store_option(entry, "Pieces", write_pieces(rules.swaps))
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot create {file.parent}: {error.strerror}") from None
    with replacing(str(file)) as write:
        write(json.dumps(engines, indent="\t", ensure_ascii=False) + "\n")
    return existed


def _store_option(entry: dict[str, Any], name: str, value: str) -> None:
    """Keep what was given on the command line. Otherwise the user's own setting stands."""
    if value:
        options = entry.get("options") if isinstance(entry.get("options"), list) else []
        kept = [o for o in options or [] if not (isinstance(o, dict) and o.get("name") == name)]
        option = {"name": name, "type": "text", "value": value, "default": "", "alias": ""}
        entry["options"] = [*kept, option]


def _read(file: Path) -> list[dict[str, Any]]:
    untouched = "it was left untouched"
    try:
        if file.is_dir():
            raise FileError(f"{file} is a folder; name the engines.json in it")
        with file.open("rb") as stream:
            data = stream.read(_LARGEST_FILE)
        engines = json.loads(data) if data.strip() else []
    except FileNotFoundError:
        return []
    except OSError as error:
        raise FileError(f"cannot read {file}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise FileError(f"{file} is not valid JSON ({error}); {untouched}") from None
    if not isinstance(engines, list) or not all(isinstance(engine, dict) for engine in engines):
        raise FileError(f"{file} is not a list of engines; {untouched}")
    return engines
