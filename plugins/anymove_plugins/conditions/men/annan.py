"""A man that stands just ahead of one of its own side moves and captures as that one does."""

from anymove import Condition, Position, hookimpl, walk
from anymove_plugins.conditions.goals.horde import from_starting_rank
from anymove_plugins.squares import letter_at


def moves_as(position: Position, square: int) -> list[str] | None:
    man = position.piece_at(square)
    assert man
    behind = walk(square, (0, -man.color.forward), 1)
    return [letter for at in behind if (letter := letter_at(position, at, man.color))] or None


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "annan",
            description=__doc__,
            fit=lambda variant, start: {"borrows": {"*": list(variant.pieces)}},
            moves_as=moves_as,
            double_steps=from_starting_rank,
            home_rank_pawns=True,
        )
    ]
