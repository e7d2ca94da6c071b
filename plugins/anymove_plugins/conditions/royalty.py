"""Games in which a side has more than one man that might be in check."""

from anymove import Condition, Position, hookimpl


def two_kings(name: str, is_symmetric: bool, tie: str) -> Condition:
    def gives_check(position: Position, attacker: int, royal: int) -> bool:
        king = position.piece_at(royal)
        assert king
        upwards = king.color.forward if is_symmetric else 1
        kings = position.royal_squares(king.color)
        return royal == min(kings, key=lambda square: (square % 8, square * upwards))

    return Condition(
        name,
        description=f"Only the king nearest the a-file is royal; on one file, that nearest {tie}.",
        royal_count=(1, 64),
        gives_check=gives_check,
        insufficient=True,
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "coregal",
            description="Every queen is royal like the king: it can be checked and mated.",
            royal="+q",
            royal_count=(1, 64),
            insufficient=True,
        ),
        two_kings("twokings", False, "rank 1"),
        two_kings("twokingssymmetric", True, "home"),
    ]
