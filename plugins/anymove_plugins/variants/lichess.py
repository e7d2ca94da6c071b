"""The variants of lichess. The first alias of each is how lichess spells it in PGN."""

from anymove import Variant, hookimpl
from anymove_plugins.variants.orthodox import chess_with, start

HORDE = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
RACE = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        chess_with("3check", aliases=["Three-check", "threeCheck"]),
        chess_with("antichess", start=start(castling="-"), aliases=["Antichess", "Anti"]),
        chess_with("atomic", aliases=["Atomic", "Atom"]),
        chess_with("crazyhouse", aliases=["Crazyhouse", "ZH"]),
        chess_with("horde", start=HORDE, aliases=["Horde"]),
        chess_with("kingofthehill", aliases=["King of the Hill", "KOTH"]),
        chess_with("racingkings", start=RACE, aliases=["Racing Kings", "Race"]),
    ]
