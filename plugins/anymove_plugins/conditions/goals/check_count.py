"""Giving check a number of times wins."""

from anymove import Checks, Condition, Material, Outcome, Position, hookimpl

# Any other man can give check.
BARE_KINGS = Material("k", lambda position: position.count_men() == 2)


def first_check(position: Position) -> Outcome | None:
    return Outcome.win(position.turn.other, "check-count") if position.checkers() else None


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("3check", clauses=[Checks(3)], insufficient=BARE_KINGS),
        Condition("5check", clauses=[Checks(5)], insufficient=BARE_KINGS),
        # Unlike Checks(1), it puts no counter in the FEN.
        Condition("first-check", description="Giving check wins.", verdict=first_check),
    ]
