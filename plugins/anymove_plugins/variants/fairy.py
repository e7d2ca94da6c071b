"""Variants with fairy pieces that both Cute Chess and Fairy-Stockfish know."""

from functools import partial

from anymove import Variant, hookimpl
from anymove_plugins.variants.orthodox import PIECE_FAMILY, start, with_men

variant = partial(with_men, PIECE_FAMILY)


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        variant(
            "hoppelpoppel",
            "Hoppel-Poppel",
            start(),
            {"n": "knibis", "b": "biskni"},
            description="Knight and bishop each capture as the other.",
        ),
        variant(
            "newzealand",
            "New Zealand chess",
            start(),
            {"n": "kniroo", "r": "rookni"},
            description="Knight and rook each capture as the other.",
        ),
        variant("amazon", "Amazon chess", start("RNBAKBNR"), {"a": "amazon"}),
        variant("almost", "Almost chess", start("RNBCKBNR"), {"c": "chancellor"}),
        variant(
            "knightmate",
            "Knightmate",
            start("RMBQKBMR"),
            {"k": "knight", "m": "king"},
            promotions="mbrq",
            description="The king leaps as a knight, and the commoners step as a king.",
        ),
    ]
