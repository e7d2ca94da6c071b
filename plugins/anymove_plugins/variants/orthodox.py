"""Chess, and the same men with no king to guard."""

from collections.abc import Mapping
from typing import Any

from anymove import Variant, hookimpl

GOALS, DROPS, PIECE_FAMILY = "Other goals", "Drops", "Other pieces"
CHANGES, LIMITS = "Changing men", "Limited moves"

PIECES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}


def start(back_rank: str = "RNBQKBNR", castling: str = "KQkq", ranks: int = 8) -> str:
    files = len(back_rank)
    rows = back_rank.lower(), "p" * files, *[str(files)] * (ranks - 4), "P" * files, back_rank
    return f"{'/'.join(rows)} w {castling} - 0 1"


CHESS = Variant("chess", start(), PIECES, cannot_mate_alone="nb", colorbound="b")


def chess_with(family: str, name: str, titles: str, *conditions: str, **changes: Any) -> Variant:
    """Chess under some conditions, which by default are the one of the same name."""
    variant = CHESS._replace(name=name, conditions=conditions or (name,), family=family)
    return variant._replace(titles=titles.split(", "), **changes)


def with_men(
    family: str, name: str, titles: str, fen: str, men: Mapping[str, Any], **changes: Any
) -> Variant:
    """A game of those of `men` and of the chessmen that its start has, to which a pawn promotes."""
    pieces = {letter: man for letter, man in {**PIECES, **men}.items() if letter in fen.split()[0]}
    promotions = "".join(letter for letter in pieces if letter not in "pk")
    variant = Variant(name, fen, pieces, promotions, family=family, titles=titles.split(", "))
    return variant._replace(**changes)


@hookimpl
def anymove_variants() -> list[Variant]:
    geometric = Variant("geometric", start(castling="-"), PIECES, royal=None, family=GOALS)
    return [
        CHESS._replace(titles=["Chess"], family="Chess", aliases=["normal"]),
        geometric._replace(titles=["Geometric chess"]),
    ]
