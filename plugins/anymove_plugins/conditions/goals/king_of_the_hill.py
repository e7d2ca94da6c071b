"""A king that reaches one of the four central squares wins."""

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
    hill = [square_at(board.files // 2 - x, board.ranks // 2 - y) for y in (1, 0) for x in (1, 0)]
    if board.files % 2 or board.ranks % 2 or board.missing.intersection(hill):
        raise OptionError(f"a board of {board} has no four central squares")

    def outcome(position: Position) -> Outcome | None:
        for square in hill:
            if (piece := position.piece_at(square)) and piece.letter == "k":
                return Outcome.win(piece.color, "king-of-the-hill")
        return None

    return {"outcome": outcome, "decor": lambda position: Decor({"hill": hill})}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [Condition("kingofthehill", description=__doc__, fit=fit)]
