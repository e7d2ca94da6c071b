"""Games with long moves or long turns. Cute Chess knows neither, so they are deferred."""

from anymove import DeferredVariant, Look, Variant, betza, hookimpl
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
    description="Crowning ends the move: a checker that promotes does not jump on as a king.",
    family="Stones",
    titles=["Checkers", "English draughts"],
    look=Look(men="stones"),
)
MONSTER = chess_with(
    GOALS, "monster", "Monster chess", start="rnbqkbnr/pppppppp/8/8/8/8/2PPPP2/4K3 w kq - 0 1"
)


@hookimpl
def anymove_variants() -> list[DeferredVariant]:
    return [
        DeferredVariant("checkers", lambda: CHECKERS),
        DeferredVariant("monster", lambda: MONSTER),
    ]
