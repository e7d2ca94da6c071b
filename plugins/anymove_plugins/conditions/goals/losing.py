"""Games in which captures are forced, and a side wins by running out of men or moves."""

from anymove import Color, Condition, Extinct, Material, NoMove, Position, hookimpl
from anymove_plugins.squares import shade

GIVEAWAY = "forced-capture", "no-check", "king-promotion"
GIVEN_AWAY = Extinct("*", "win", ending="all-given-away")


def bishops_never_meet(position: Position) -> bool:
    """Each side is left with a bishop that nothing of the other's can ever capture."""
    white, black = ({*map(shade, position.squares(color, "b"))} for color in Color)
    return bool(white and black) and white.isdisjoint(black)


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "antichess",
            needs=[*GIVEAWAY, "no-castling"],
            clauses=[GIVEN_AWAY, NoMove("win")],
            insufficient=Material("b", bishops_never_meet),
        ),
        Condition(
            "suicide",
            needs=[*GIVEAWAY, "no-castling"],
            clauses=[GIVEN_AWAY, NoMove("win", fewer=True)],
        ),
        Condition(
            "giveaway", needs=[*GIVEAWAY, "mate-notation"], clauses=[GIVEN_AWAY, NoMove("win")]
        ),
        Condition(
            "codrus",
            needs=["forced-capture", "no-check", "mate-notation"],
            clauses=[Extinct("k", "win", ending="king-given-away")],
        ),
        Condition(
            "losers",
            needs=["forced-capture"],
            clauses=[
                NoMove("win", mated=True, ending="self-mate"),
                NoMove("win"),
                Extinct("*", "win", left=1, ending="all-given-away"),
            ],
        ),
    ]
