"""No move may give check, and the first king on the last rank wins, unless Black draws level."""

from anymove import Color, Condition, Decor, Moves, Outcome, Position, hookimpl, rank_of


def without_checks(position: Position, moves: Moves) -> Moves:
    return moves.without(position.checks())


def outcome(position: Position) -> Outcome | None:
    last = position.board.ranks - 1
    white, black = (last in map(rank_of, position.royal_squares(color)) for color in Color)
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
        for square in position.board.rank(-1)
        if square not in own
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "racingkings",
            description=__doc__,
            restrict=without_checks,
            outcome=outcome,
            possible=lambda position: not position.checkers(),
            decor=lambda position: Decor({"goal": position.board.rank(-1)}),
        )
    ]
