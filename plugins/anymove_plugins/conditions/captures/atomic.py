"""A capture blows up the captor and all but pawns around it, and losing the king loses."""

from anymove import ROYAL, Blast, Color, Condition, Extinct, Material, Position, hookimpl
from anymove_plugins.squares import shade


def insufficient(position: Position) -> bool:
    men = {at: piece for at, piece in position.men().items() if piece.letter != "k"}
    letters = {piece.letter for piece in men.values()}
    if not letters <= {"n", "b", "r"}:
        return False
    white, black = ({shade(at) for at in men if men[at].color is color} for color in Color)
    if white and black:  # Any capture might blow up a king, so there must be none to make.
        return letters == {"b"} and white.isdisjoint(black)
    return len(men) <= 1 or (len(men) == 2 and letters == {"n"})


@hookimpl
def anymove_conditions() -> list[Condition]:
    clauses = Blast(), Extinct(ROYAL, ending="explosion")
    return [Condition("atomic", clauses=clauses, insufficient=Material("knbr", insufficient))]
