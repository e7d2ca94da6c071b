"""The variants of lichess. The first alias of each is how lichess spells it in PGN."""

from anymove import Variant, hookimpl
from anymove_plugins.variants.orthodox import CHANGES, DROPS, GOALS, chess_with, start

HORDE = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
RACE = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        chess_with(GOALS, "3check", aliases=["Three-check", "threeCheck"]),
        chess_with(GOALS, "antichess", start=start(castling="-"), aliases=["Antichess", "Anti"]),
        chess_with(CHANGES, "atomic", aliases=["Atomic", "Atom"]),
        chess_with(
            DROPS,
            "crazyhouse",
            description="A captured man goes to the captor's pocket, as a pawn if it was "
            "promoted. In place of a move, a side may drop a man from its pocket on an empty "
            "square, though no pawn on a back rank.",
            aliases=["Crazyhouse", "ZH"],
        ),
        chess_with(
            GOALS,
            "horde",
            description="White has 36 pawns and no king. It wins by mate, and loses with its "
            "last man. A pawn may step twice from the back rank too.",
            start=HORDE,
            aliases=["Horde"],
        ),
        chess_with(GOALS, "kingofthehill", aliases=["King of the Hill", "KOTH"]),
        chess_with(GOALS, "racingkings", start=RACE, aliases=["Racing Kings", "Race"]),
    ]
