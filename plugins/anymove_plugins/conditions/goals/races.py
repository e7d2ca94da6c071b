"""Games that are won by reaching a goal."""

from anymove import (
    CENTRE,
    LAST_RANK,
    ROYAL,
    Centre,
    Color,
    Condition,
    Forbid,
    Ranks,
    Reach,
    hookimpl,
)


@hookimpl
def anymove_conditions() -> list[Condition]:
    hill = Reach("k", CENTRE, ending="king-of-the-hill", label="hill")
    race = Reach(ROYAL, {Color.WHITE: LAST_RANK, Color.BLACK: Ranks(0, 0)}, reply=True)
    centre = Reach("*", Centre(1), safe=True, reply=True, ending="centre")
    return [
        Condition("kingofthehill", clauses=[hill]),
        Condition("racingkings", clauses=[Forbid("check"), race]),
        Condition("jesonmor", needs=["no-draw-claims", "mate-notation"], clauses=[centre]),
    ]
