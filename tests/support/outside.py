"""Programs and files from outside the project. A test skips without them, but fails in CI."""

import os
import shutil
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def _missing(reason, optional):
    if os.environ.get("CI") and not optional:
        pytest.fail(reason)
    pytest.skip(reason)


def program(name, *, optional=False):
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    return path or _missing(f"{name} is not installed", optional)


def shared(name):
    path = ROOT.parent / "shared" / name
    return path if path.exists() else _missing(f"../shared/{name} is absent", optional=False)


def module(name):
    """A package of the test extra that some platforms have to do without."""
    return import_module(name) if find_spec(name) else _missing(f"{name} is not installed", False)
