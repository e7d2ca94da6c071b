"""Games that a side loses with the last, or the first, of some kind of man."""

from anymove import EACH, Condition, Extinct, NoMove, hookimpl


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("extinction", needs=["no-check", "king-promotion"], clauses=[Extinct(EACH)]),
        Condition(
            "kinglet",
            description="There is no check, pawns become kings, and losing the last pawn loses.",
            needs=["no-check"],
            promotions="k",
            clauses=[Extinct("p")],
        ),
        Condition(
            "threekings",
            needs=["no-check"],
            clauses=[Extinct("k", behind=True, ending="king-captured")],
        ),
        Condition(
            "bare-king",
            description="Stalemate loses, and so does a bare king, unless it can bare the other at "
            "once.",
            clauses=[
                NoMove("loss", mated=True, ending="checkmate"),
                NoMove("loss"),
                Extinct("*", left=1, against=2, reply="capture", ending="bare-king"),
            ],
        ),
    ]
