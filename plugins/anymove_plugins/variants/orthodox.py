"""Chess, and the same men with no king to guard."""

from anymove import Variant, hookimpl

PIECES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}


def start(back_rank: str = "RNBQKBNR", castling: str = "KQkq") -> str:
    return f"{back_rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{back_rank} w {castling} - 0 1"


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        Variant("chess", start(), PIECES, cannot_mate_alone="nb", colorbound="b"),
        Variant("geometric", start(castling="-"), PIECES, royal=None),
    ]
