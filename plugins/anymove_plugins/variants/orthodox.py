"""Chess, and the same men with no king to guard."""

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


def chess_with(family: str, name: str, *conditions: str, **changes: Any) -> Variant:
    """Chess under some conditions, which by default are the one of the same name."""
    return CHESS._replace(name=name, conditions=conditions or (name,), family=family, **changes)


@hookimpl
def anymove_variants() -> list[Variant]:
    geometric = (
        "No check, castling or en passant: a king is captured like any man. Having no move loses."
    )
    return [
        CHESS._replace(description="Orthodox chess.", family="Chess", aliases=["normal"]),
        Variant(
            "geometric",
            start(castling="-"),
            PIECES,
            royal=None,
            description=geometric,
            family=GOALS,
        ),
    ]
