"""Running a plugin's file, which may import the modules beside it as a script does."""

import importlib.util
import os
import site
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

_INSTALLED = sys.prefix, sys.base_prefix, site.USER_SITE or sys.prefix


def run_file(path: str) -> ModuleType:
    """Run the file afresh, under a name that cannot hide a real module."""
    name = f"anymove plugin {path}".replace(".", "_")
    spec = importlib.util.spec_from_file_location(name, path, loader=_Loader(name, path))
    assert spec and spec.loader  # noqa: PT018
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with _Neighbours(os.path.dirname(path)).importable():
        spec.loader.exec_module(module)
    return module


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str | None = None) -> CodeType:
        """Never from cached bytecode, which misses a second edit within one second."""
        source = self.get_data(self.path)
        if source.startswith((b"\xff\xfe", b"\xfe\xff")):  # As PowerShell saves text.
            source = source.decode("utf-16").encode()
        return self.source_to_code(source, self.path)


class _Neighbours:
    """Finds the modules of one folder. They hide loose files elsewhere, but nothing installed."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path or not (spec := PathFinder.find_spec(name, [self._folder])):
            return None
        rival = PathFinder.find_spec(name)
        return spec if not rival or (spec.origin and _is_loose(rival.origin)) else None

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Meanwhile, modules of the same names that came from other folders are put aside."""
        hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if self._hides(name)}
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            sys.modules.update(hidden)

    def _hides(self, name: str) -> bool:
        top, file = name.partition(".")[0], getattr(sys.modules[name], "__file__", None)
        if top in ("anymove", "__main__") or not _is_loose(file):
            return False
        spec = self.find_spec(top)
        return bool(spec and spec.origin and not str(file).startswith(self._stem(top)))

    def _stem(self, top: str) -> str:
        return os.path.join(self._folder, top)


def _is_loose(file: object) -> bool:
    return isinstance(file, str) and not file.startswith(_INSTALLED)
