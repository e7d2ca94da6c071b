"""Variants with fairy pieces that both Cute Chess and Fairy-Stockfish know."""

from anymove import Variant, hookimpl
from anymove_plugins.variants.orthodox import PIECE_FAMILY, PIECES, start


def without(letter: str) -> dict[str, str]:
    return {other: name for other, name in PIECES.items() if other != letter}


@hookimpl
def anymove_variants() -> list[Variant]:
    variants = [
        Variant(
            "hoppelpoppel",
            start(),
            PIECES | {"n": "knibis", "b": "biskni"},
            titles=["Hoppel-Poppel"],
        ),
        Variant(
            "newzealand",
            start(),
            PIECES | {"n": "kniroo", "r": "rookni"},
            titles=["New Zealand chess"],
        ),
        Variant(
            "amazon",
            start("RNBAKBNR"),
            without("q") | {"a": "amazon"},
            "nbra",
            titles=["Amazon chess"],
        ),
        Variant(
            "almost",
            start("RNBCKBNR"),
            without("q") | {"c": "chancellor"},
            "nbrc",
            titles=["Almost chess"],
        ),
        Variant(
            "knightmate",
            start("RMBQKBMR"),
            without("n") | {"k": "knight", "m": "king"},
            "mbrq",
            titles=["Knightmate"],
        ),
    ]
    return [variant._replace(family=PIECE_FAMILY) for variant in variants]
