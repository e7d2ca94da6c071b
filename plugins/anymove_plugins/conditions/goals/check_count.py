"""Giving check a number of times wins. Each side's counter is the checks that it still needs."""

from anymove import Color, Condition, Move, Outcome, Position, hookimpl

COUNTER = "checks to give"


def count_check(before: Position, move: Move, after: Position) -> dict[tuple[Color, str], int]:
    return {(before.turn, COUNTER): -1} if after.checkers() else {}


def outcome(position: Position) -> Outcome | None:
    white, black = position.counters()[COUNTER]
    if white and black:
        return None
    if white or black:
        return Outcome.win(Color.BLACK if white else Color.WHITE, "check-count")
    return Outcome.draw("check-count")


def first_check(position: Position) -> Outcome | None:
    return Outcome.win(position.turn.other, "check-count") if position.checkers() else None


def has_only_kings(position: Position) -> bool:
    """Any other man can give check."""
    return position.count_men() == 2 and all(man.letter == "k" for man in position.men().values())


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "first-check",
            description="Giving check wins.",
            verdict=first_check,
        )
    ] + [
        Condition(
            f"{checks}check",
            description=f"The {ordinal} check wins.",
            counters={COUNTER: checks},
            tally=count_check,
            outcome=outcome,
            insufficient=has_only_kings,
        )
        for checks, ordinal in ((3, "third"), (5, "fifth"))
    ]
