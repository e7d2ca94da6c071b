"""No move may give check unless it mates."""

from contextvars import ContextVar

from anymove import Condition, Moves, Position, hookimpl

# An answer to a check may be a check too, which is legal only if it mates in turn. A line of those
# that comes back to a position, or is this long, leads to no mate.
LONGEST_LINE = 12
_line: ContextVar[tuple[object, ...]] = ContextVar("checks in a row", default=())


def only_mating_checks(position: Position, moves: Moves) -> Moves:
    # Within a line, the caller asks only whether there is any answer. Mostly the first move is one,
    # unless another condition may still bar it.
    line = _line.get()
    is_alone = position.rules.conditions == ("checkless",)
    if line and is_alone and moves and not position.play(next(iter(moves))).checkers():
        return moves
    if not (checks := position.checks()):
        return moves
    board = position.turn, position.men()
    if line and ((others := moves.without(checks)) or board in line or len(line) > LONGEST_LINE):
        return others or moves
    token = _line.set((*line, board))
    try:
        mates = [move for move in checks if not position.play(move).legal_moves()]
    finally:
        _line.reset(token)
    return moves.without(checks.without(mates))


def is_possible(position: Position) -> bool:
    return not (position.checkers() and position.legal_moves())


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "checkless",
            description=__doc__,
            restrict=only_mating_checks,
            insufficient=True,
            possible=is_possible,
        )
    ]
