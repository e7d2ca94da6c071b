"""A chess engine that plays a random legal move, with every piece a plugin.

>>> import anymove
>>> position = anymove.load_rules().position()
>>> position.play("e2e4").perft(2)
600
"""

import ast
from importlib import import_module
from pathlib import Path

__version__ = "0.1.0"

# A GUI starts an engine for every game, so each public name loads on first use.
_STUB = ast.parse(Path(__file__).with_suffix(".pyi").read_bytes())
_MODULE_OF = {
    imported.name: str(statement.module)
    for statement in _STUB.body
    if isinstance(statement, ast.ImportFrom)
    for imported in statement.names
}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'anymove' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_MODULE_OF[name]), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
