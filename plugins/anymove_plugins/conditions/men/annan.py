"""A man that stands just ahead of one of its own side moves and captures as that one does."""

from anymove import Color, Condition, Position, hookimpl, walk
from anymove_plugins.squares import letter_at, own_rank


def moves_as(position: Position, square: int) -> list[str] | None:
    man = position.piece_at(square)
    assert man
    behind = walk(square, (0, -man.color.forward), 1)
    return [letter for at in behind if (letter := letter_at(position, at, man.color))] or None


def double_steps(square: int, color: Color) -> dict[int, int]:
    way = walk(square, (0, color.forward), 2)
    return {way[1]: way[0]} if own_rank(square, color) == 1 and len(way) == 2 else {}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "annan",
            description=__doc__,
            fit=lambda variant, start: {"borrows": {"*": list(variant.pieces)}},
            moves_as=moves_as,
            double_steps=double_steps,
            home_rank_pawns=True,
        )
    ]
