"""The hooks. An engine starts for every game, so the loader is imported only on demand."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from anymove import DeferredVariant, FileReader, Variant, hookimpl

FOLDER = Path(__file__).parent


def own_files() -> list[Path]:
    return sorted((FOLDER.parent / "variants" / "families").glob("*.ini"))


def built_in(name: str) -> Variant:
    from anymove_plugins.ini.library import built_in

    return built_in(name)


def read(file: str, lines: Sequence[str]) -> list[DeferredVariant]:
    from anymove_plugins.ini.library import variants_in

    return variants_in(file, tuple(lines))


@hookimpl
def anymove_variants() -> list[DeferredVariant]:
    text = "\n".join(path.read_text("utf-8") for path in own_files())
    names = re.findall(r"^\[([^]:]+)", text, re.MULTILINE)
    return [DeferredVariant(name, partial(built_in, name)) for name in names]


@hookimpl
def anymove_file_readers() -> list[FileReader]:
    return [FileReader("ini", read, "Variants as Fairy-Stockfish's variants.ini has them.")]
