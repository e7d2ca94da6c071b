"""Giving check a number of times wins."""

from anymove import Checks, Condition, Material, Outcome, Position, hookimpl


def first_check(position: Position) -> Outcome | None:
    return Outcome.win(position.turn.other, "check-count") if position.checkers() else None


def has_only_kings(position: Position) -> bool:
    """Any other man can give check."""
    return position.count_men() == 2 and all(man.letter == "k" for man in position.men().values())


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("3check", clauses=[Checks(3)], insufficient=Material("k", has_only_kings)),
        Condition("5check", clauses=[Checks(5)], insufficient=Material("k", has_only_kings)),
        # Unlike Checks(1), it puts no counter in the FEN.
        Condition("first-check", description="Giving check wins.", verdict=first_check),
    ]
