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
        ),
        Variant(
            "newzealand",
            start(),
            PIECES | {"n": "kniroo", "r": "rookni"},
            description="Knight and rook each capture as the other.",
        ),
        Variant(
            "amazon",
            start("RNBAKBNR"),
            without("q") | {"a": "amazon"},
            "nbra",
            description="In place of the queen, A moves as a queen or a knight.",
        ),
        Variant(
            "almost",
            start("RNBCKBNR"),
            without("q") | {"c": "chancellor"},
            "nbrc",
            description="In place of the queen, C moves as a rook or a knight.",
        ),
        Variant(
            "knightmate",
            start("RMBQKBMR"),
            without("n") | {"k": "knight", "m": "king"},
            "mbrq",
            description="The royal K leaps as a knight. M, in its place, steps as a king.",
        ),
    ]
    return [variant._replace(family=PIECE_FAMILY) for variant in variants]
