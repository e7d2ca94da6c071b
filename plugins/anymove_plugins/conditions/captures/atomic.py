"""A capture blows up the captor and all but pawns around it, and losing the king loses."""

from anymove import ROYAL, Blast, Color, Condition, Extinct, Material, Position, hookimpl
from anymove_plugins.conditions.goals.losing import bishops_never_meet


def insufficient(position: Position) -> bool:
    letters = [man.letter for man in position.men().values() if man.letter != "k"]
    if all(position.squares(color, "nbr") for color in Color):
        # Any capture might blow up a king, so there must be none to make.
        return set(letters) == {"b"} and bishops_never_meet(position)
    return len(letters) <= 1 or letters == ["n", "n"]


@hookimpl
def anymove_conditions() -> list[Condition]:
    clauses = Blast(), Extinct(ROYAL, ending="explosion")
    return [Condition("atomic", clauses=clauses, insufficient=Material("knbr", insufficient))]
