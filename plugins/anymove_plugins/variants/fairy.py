"""Variants with fairy pieces that both Cute Chess and Fairy-Stockfish know."""

from anymove import Variant, hookimpl
from anymove_plugins.variants.orthodox import PIECES, start


def without(letter: str) -> dict[str, str]:
    return {other: name for other, name in PIECES.items() if other != letter}


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        Variant("hoppelpoppel", start(), PIECES | {"n": "knibis", "b": "biskni"}),
        Variant("newzealand", start(), PIECES | {"n": "kniroo", "r": "rookni"}),
        Variant("amazon", start("RNBAKBNR"), without("q") | {"a": "amazon"}, "nbra"),
        Variant("almost", start("RNBCKBNR"), without("q") | {"c": "chancellor"}, "nbrc"),
        Variant(
            "knightmate", start("RMBQKBMR"), without("n") | {"k": "knight", "m": "king"}, "mbrq"
        ),
    ]
