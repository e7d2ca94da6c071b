"""Pawns move diagonally and capture straight ahead, in passing too."""

from anymove import Color, Condition, betza, hookimpl, walk

PAWN = betza("mfFcfeWimfnA", "berolina-pawn", description=__doc__)


def double_steps(square: int, color: Color) -> dict[int, int]:
    ways = (walk(square, (side, color.forward), 2) for side in (-1, 1))
    return {way[1]: way[0] for way in ways if len(way) == 2}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("berolina", description=__doc__, pieces={"pawn": PAWN}, double_steps=double_steps)
    ]
