"""No move may give check, and the first king on the eighth rank wins, unless Black draws level."""

from collections.abc import Sequence

from anymove import Color, Condition, Move, Outcome, Position, hookimpl

GOAL = range(56, 64)


def without_checks(position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    checks = set(position.checks())
    return [move for move in moves if move not in checks] if checks else moves


def outcome(position: Position) -> Outcome | None:
    white, black = (any(at in GOAL for at in position.royal_squares(color)) for color in Color)
    if black:
        return Outcome.draw("race") if white else Outcome.win(Color.BLACK, "race")
    if white and not (position.turn is Color.BLACK and can_draw_level(position)):
        return Outcome.win(Color.WHITE, "race")
    return None


def can_draw_level(position: Position) -> bool:
    kings, own = set(position.royal_squares(Color.BLACK)), position.men(Color.BLACK)
    return any(
        kings & {*position.attackers(square, Color.BLACK)}
        and not position.attackers(square, Color.WHITE)
        for square in GOAL
        if square not in own
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [Condition("racingkings", description=__doc__, restrict=without_checks, outcome=outcome)]
