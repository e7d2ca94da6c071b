"""The hooks. An engine starts for every game, so the loader is imported only on demand."""

import os
import re
from collections.abc import Sequence
from functools import partial

from anymove import DeferredVariant, FileReader, Variant, hookimpl


def own_text(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


def built_in(name: str) -> Variant:
    from anymove_plugins.variant_files.library import built_in

    return built_in(name)


def read(file: str, lines: Sequence[str]) -> list[DeferredVariant]:
    from anymove_plugins.variant_files.library import variants_in

    return variants_in(file, tuple(lines))


@hookimpl
def anymove_variants() -> list[DeferredVariant]:
    names = re.findall(r"^\[([^]:]+)", own_text("variants.ini"), re.MULTILINE)
    return [DeferredVariant(name, partial(built_in, name)) for name in names]


@hookimpl
def anymove_file_readers() -> list[FileReader]:
    return [FileReader("ini", read, "Variants as Fairy-Stockfish's variants.ini has them.")]
