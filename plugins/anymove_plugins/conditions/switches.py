"""Small changes that several variants share."""

from anymove import Condition, hookimpl


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("no-check", description="The king is captured like any other man.", royal=""),
        Condition("no-castling", description="Neither side may castle.", castling=False),
        Condition("no-en-passant", description="No pawn is taken in passing.", en_passant=False),
        Condition("king-promotion", description="A pawn may also become a king.", promotions="+k"),
    ]
