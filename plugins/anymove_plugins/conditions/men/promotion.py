"""Other rules of promotion."""

from anymove import Condition, Promotion, PromotionLimit, Ranks, hookimpl

FAR_RANKS = Ranks(-3, -1)


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "early-promotion",
            description="A pawn promotes two ranks before the last.",
            promotion_squares=FAR_RANKS,
            stands={"p": Ranks(0, -4)},
            insufficient=True,
        ),
        Condition(
            "grand-promotion",
            description="A pawn may promote on the last three ranks, and must on the last, but "
            "only to a man that its side has lost.",
            fit=lambda variant, start: {
                "promoting": {"p": Promotion(variant.promotions, FAR_RANKS, optional=True)}
            },
            stands={"p": Ranks(0, -2)},
            clauses=[PromotionLimit(lost=True)],
            insufficient=True,
        ),
    ]
