"""A side wins with a man on the central square that cannot be taken at once."""

from typing import Any

from anymove import (
    Condition,
    Decor,
    OptionError,
    Outcome,
    Position,
    Setup,
    Variant,
    current_board,
    hookimpl,
    square_at,
)


def fit(variant: Variant, start: Setup) -> dict[str, Any]:
    board = current_board()
    centre = square_at(board.files // 2, board.ranks // 2)
    if not board.files % 2 or not board.ranks % 2 or centre in board.missing:
        raise OptionError(f"a board of {board} has no central square")

    def outcome(position: Position) -> Outcome | None:
        man = position.piece_at(centre)
        if man and (man.color is position.turn or not position.attackers(centre, position.turn)):
            return Outcome.win(man.color, "centre")
        return None

    return {"outcome": outcome, "decor": lambda position: Decor({"goal": [centre]})}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "jesonmor", description=__doc__, needs=["no-draw-claims", "mate-notation"], fit=fit
        )
    ]
