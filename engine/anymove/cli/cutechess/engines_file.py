"""Our entry in Cute Chess's list of engines."""

import json
import os
import sys
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from anymove.board.errors import AnymoveWarning, FileError, OptionError
from anymove.cli.cutechess.forfeits import forfeit_warning
from anymove.cli.output.file import replacing
from anymove.host.catalog import Catalog
from anymove.host.contracts import FISCHERANDOM, VARIANT
from anymove.host.selection import DEFAULT_VARIANT
from anymove.uci.options import Option, Value, declared_options, parse_setoption
from anymove.uci.plugin_paths import read_paths, write_paths
from anymove.uci.settings import Settings

_NAME = "anymove"
_LARGEST_FILE = 64 << 20
# Cute Chess sets the others itself, and keeps them out of its dialog.
_SHOWN = {o.name: o for o in declared_options() if not o.name.startswith(("UCI_", "Ponder"))}
_LOAD_PLUGINS = "setoption name Plugins value "

Entry = dict[str, Any]


def default_engines_file() -> Path:
    if sys.platform == "win32":
        folder = os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming"
    else:
        folder = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(folder, "cutechess", "engines.json")


def register(file: Path, executable: str, given: Mapping[str, str]) -> bool:
    """Add or update the entry, and keep all else. Options that are not `given` keep their value.

    The result is whether the entry was there already.
    """
    engines = _read(file)
    entry = next((engine for engine in engines if engine.get("name") == _NAME), None)
    existed = entry is not None
    if entry is None:
        engines.append(entry := {"name": _NAME})
    values = {**_stored_values(entry), **given}
    values["Plugins"] = write_paths(read_paths(str(values.get("Plugins", ""))))
    settings = Settings(_warn_of_errors, values, plugins=())
    entry.update(command=executable, protocol="uci", workingDirectory=os.path.dirname(executable))
    _store(entry, settings)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot create {file.parent}: {error.strerror}") from None
    with replacing(str(file)) as write:
        write(json.dumps(engines, indent="\t") + "\n")
    if (player := settings.prepare()) and (warning := forfeit_warning(player.rules)):
        warnings.warn(warning, AnymoveWarning, stacklevel=1)
    return existed


def _stored_values(entry: Entry) -> dict[str, Value]:
    """What the user has set. An option is sent after the init strings, so it wins."""
    values = {}
    for line in map(str, _listed(entry, "initStrings")):
        with suppress(OptionError):
            option, text = parse_setoption(line)
            if option.name in _SHOWN:
                values[option.name] = option.read(text)
    for stored in _listed(entry, "options"):
        if (shown := _shown_as(stored)) and "value" in stored:
            try:
                values[shown.name] = shown.read(str(stored["value"]))
            except OptionError as error:
                warnings.warn(f"{error}; its stored value was reset", AnymoveWarning, stacklevel=1)
    return values


def _store(entry: Entry, settings: Settings) -> None:
    catalog = settings.catalog()
    # Cute Chess referees every game itself, and knows none of the variants that files define.
    left_out = {DEFAULT_VARIANT, *(offer.item.name for offer in catalog.deferred())}
    others = [name for name in catalog.names(VARIANT) if name not in left_out]
    entry["variants"] = ["standard", FISCHERANDOM, *others]
    entry["options"] = [
        *(_spelt(option, settings.values[name], catalog) for name, option in _SHOWN.items()),
        *(stored for stored in _listed(entry, "options") if not _shown_as(stored)),
    ]
    # Options are sent after `uci`, too late for a plugin's variants and pickers to be declared.
    plugins = settings.values["Plugins"]
    entry["initStrings"] = [
        *([f"{_LOAD_PLUGINS}{plugins}"] if plugins else []),
        *(s for s in _listed(entry, "initStrings") if not str(s).startswith(_LOAD_PLUGINS)),
    ]


def _spelt(option: Option, value: Value, catalog: Catalog) -> dict[str, object]:
    form: dict[str, object] = {"type": "check" if isinstance(option.default, bool) else "text"}
    if option.bounds:
        form = {"type": "spin", "min": option.bounds[0], "max": option.bounds[1]}
    elif option.kind:
        form = {"type": "combo", "choices": option.choices(catalog)}
    # "Restore defaults" must not unload the plugins, whose variants would still be on offer.
    default = value if option.name == "Plugins" else option.default
    return {"name": option.name, "value": value, "default": default, "alias": "", **form}


def _shown_as(stored: object) -> Option | None:
    return _SHOWN.get(str(stored.get("name"))) if isinstance(stored, dict) else None


def _listed(entry: Entry, key: str) -> list[Any]:
    """Cute Chess takes a lone item for a list of one."""
    items = entry.get(key) or []
    return items if isinstance(items, list) else [items]


def _warn_of_errors(report: str) -> None:
    kind, _, message = report.partition(" ")
    if kind == "error":
        warnings.warn(f"in the stored options: {message}", AnymoveWarning, stacklevel=1)


def _read(file: Path) -> list[Entry]:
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
