"""The variants of lichess."""

from anymove import Variant, hookimpl
from anymove_plugins.variants.orthodox import chess_with, start

HORDE = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
RACE = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        chess_with("3check", aliases=["Three-check"]),
        chess_with("antichess", start=start(castling="-"), aliases=["Anti"]),
        chess_with("atomic", aliases=["Atom"]),
        chess_with("crazyhouse", aliases=["ZH"]),
        chess_with("horde", start=HORDE),
        chess_with("kingofthehill", aliases=["KOTH"]),
        chess_with("racingkings", start=RACE, aliases=["Race"]),
    ]
