"""A king that reaches one of the four central squares wins."""

from anymove import Condition, Outcome, Position, hookimpl, parse_square

HILL = [parse_square(name) for name in ("d4", "e4", "d5", "e5")]


def outcome(position: Position) -> Outcome | None:
    for piece in map(position.piece_at, HILL):
        if piece and piece.letter == "k":
            return Outcome.win(piece.color, "king-of-the-hill")
    return None


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [Condition("kingofthehill", description=__doc__, outcome=outcome)]
