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
            description="Knight and bishop each capture as the other.",
            titles=["Hoppel-Poppel"],
        ),
        Variant(
            "newzealand",
            start(),
            PIECES | {"n": "kniroo", "r": "rookni"},
            description="Knight and rook each capture as the other.",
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
            description="The king leaps as a knight, and the commoners step as a king.",
            titles=["Knightmate"],
        ),
    ]
    return [variant._replace(family=PIECE_FAMILY) for variant in variants]
