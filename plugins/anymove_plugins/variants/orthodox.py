"""Chess, and the same men with no king to guard."""

from typing import Any

from anymove import Variant, hookimpl

PIECES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}


def start(back_rank: str = "RNBQKBNR", castling: str = "KQkq") -> str:
    return f"{back_rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{back_rank} w {castling} - 0 1"


CHESS = Variant("chess", start(), PIECES, cannot_mate_alone="nb", colorbound="b")


def chess_with(name: str, *conditions: str, **changes: Any) -> Variant:
    """Chess under some conditions, which by default are the one of the same name."""
    return CHESS._replace(name=name, conditions=conditions or (name,), **changes)


@hookimpl
def anymove_variants() -> list[Variant]:
    geometric = "No check, castling or en passant: a king is captured like any man."
    return [
        CHESS._replace(description="Orthodox chess."),
        Variant("geometric", start(castling="-"), PIECES, royal=None, description=geometric),
    ]
