"""Games with long moves or long turns. Cute Chess knows neither, so they are deferred."""

from anymove import DeferredVariant, Variant, betza, hookimpl
from anymove_plugins.variants.orthodox import GOALS, chess_with

MAN = betza("mfFmfpF2", "checker", description="Steps, or jumps, diagonally forward.")
KING = betza("mFmpF2", "crowned", description="Steps, or jumps, diagonally.")
CHECKERS = Variant(
    "checkers",
    "1p1p1p1p/p1p1p1p1/1p1p1p1p/8/8/P1P1P1P1/1P1P1P1P/P1P1P1P1 w - - 0 1",
    {"p": MAN, "k": KING},
    promotions="k",
    royal=None,
    conditions=["jumps"],
    description="English draughts. A man captures by jumping an enemy, must do so if it can, and "
    "jumps on for as long as it can. On the last rank it is crowned. Having no move loses.",
    family="Stones",
)
MONSTER = chess_with(GOALS, "monster", start="rnbqkbnr/pppppppp/8/8/8/8/2PPPP2/4K3 w kq - 0 1")


@hookimpl
def anymove_variants() -> list[DeferredVariant]:
    return [
        DeferredVariant("checkers", lambda: CHECKERS),
        DeferredVariant("monster", lambda: MONSTER),
    ]
