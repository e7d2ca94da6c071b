"""Programs and files from outside the project. A test skips without them, but fails in CI."""

import os
import shutil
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
