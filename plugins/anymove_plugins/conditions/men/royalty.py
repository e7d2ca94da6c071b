"""Games in which a side has more than one man that might be in check."""

from anymove import Color, Condition, Decor, Position, file_of, hookimpl, rank_of


def two_kings(name: str, is_symmetric: bool, tie: str) -> Condition:
    def royal_one(position: Position, color: Color) -> int:
        upwards = color.forward if is_symmetric else 1
        kings = position.royal_squares(color)
        return min(kings, key=lambda at: (file_of(at), rank_of(at) * upwards), default=-1)

    def gives_check(position: Position, attacker: int, royal: int) -> bool:
        king = position.piece_at(royal)
        assert king
        return royal == royal_one(position, king.color)

    def decor(position: Position) -> Decor:
        return Decor(royal=[royal_one(position, c) for c in Color if position.royal_squares(c)])

    return Condition(
        name,
        description="Only the king nearest the a-file can be checked; of two on one file, that "
        f"nearest {tie}.",
        royal_count=(1, 256),
        gives_check=gives_check,
        decor=decor,
        insufficient=True,
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "coregal",
            description="Every queen can be checked and mated, like the king.",
            royal="+q",
            royal_count=(1, 256),
            insufficient=True,
        ),
        two_kings("twokings", False, "rank 1"),
        two_kings("twokingssymmetric", True, "home"),
    ]
