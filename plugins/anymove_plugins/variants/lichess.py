"""The variants of lichess. The first alias of each is how lichess spells it in PGN."""

from anymove import Variant, hookimpl
from anymove_plugins.variants.orthodox import CHANGES, DROPS, GOALS, chess_with, start

HORDE = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
RACE = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        chess_with(GOALS, "3check", "Three-check chess", aliases=["Three-check", "threeCheck"]),
        chess_with(
            GOALS,
            "antichess",
            "Antichess, Losing chess",
            start=start(castling="-"),
            aliases=["Antichess", "Anti"],
        ),
        chess_with(CHANGES, "atomic", "Atomic chess", aliases=["Atomic", "Atom"]),
        chess_with(DROPS, "crazyhouse", "Crazyhouse, Drop chess", aliases=["Crazyhouse", "ZH"]),
        chess_with(
            GOALS,
            "horde",
            "Horde chess",
            description="White has 36 pawns, and no king to guard.",
            start=HORDE,
            aliases=["Horde"],
        ),
        chess_with(
            GOALS, "kingofthehill", "King of the Hill", aliases=["King of the Hill", "KOTH"]
        ),
        chess_with(
            GOALS, "racingkings", "Racing Kings", start=RACE, aliases=["Racing Kings", "Race"]
        ),
    ]
