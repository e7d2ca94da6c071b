"""Stalemate loses, and so does a bare king, unless it can bare the other at once."""

from anymove import Condition, Outcome, Position, hookimpl


def outcome(position: Position) -> Outcome | None:
    mover, waiting = position.turn, position.turn.other
    if not position.legal_moves():
        return None if position.checkers() else Outcome.win(waiting, "blocked")
    ours, theirs = position.count_men(mover), position.count_men(waiting)
    if theirs == 1:
        return Outcome.draw("bare-king") if ours == 1 else Outcome.win(mover, "bare-king")
    if ours == 1 and not (theirs == 2 and position.captures()):
        return Outcome.win(waiting, "bare-king")
    return None


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [Condition("bare-king", description=__doc__, outcome=outcome)]
