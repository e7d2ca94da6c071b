"""Games with no check, which a side loses with the last, or the first, of some kind of man."""

from collections.abc import Callable

from anymove import Color, Condition, Outcome, Position, hookimpl


def lost_without(letters: str | None) -> Callable[[Position], Outcome | None]:
    """None stands for all the letters of the variant."""

    def outcome(position: Position) -> Outcome | None:
        needed = set(letters or position.rules.variant.pieces)
        # A capture counts before the promotion of a last pawn in the same move.
        for color in position.turn, position.turn.other:
            if not needed <= {piece.letter for piece in position.men(color).values()}:
                return Outcome.win(color.other, "extinction")
        return None

    return outcome


def first_king_lost(position: Position) -> Outcome | None:
    white, black = ([man.letter for man in position.men(c).values()].count("k") for c in Color)
    if white == black:
        return None
    return Outcome.win(Color.WHITE if white > black else Color.BLACK, "king-captured")


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "extinction",
            description="There is no check, and a side loses with the last of any kind of man.",
            needs=["no-check", "king-promotion"],
            outcome=lost_without(None),
        ),
        Condition(
            "kinglet",
            description="There is no check, pawns become kings, and losing the last pawn loses.",
            needs=["no-check"],
            promotions="k",
            outcome=lost_without("p"),
        ),
        Condition(
            "threekings",
            description="There is no check, and capturing any one king wins.",
            needs=["no-check"],
            outcome=first_king_lost,
        ),
    ]
