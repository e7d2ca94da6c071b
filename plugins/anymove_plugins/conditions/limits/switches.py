"""Small changes that several variants share."""

from anymove import Condition, Must, hookimpl


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition("no-check", description="The king is captured like any other man.", royal=""),
        Condition("forced-capture", clauses=[Must("capture")], insufficient=True),
        Condition("no-castling", description="Neither side may castle.", castling=False),
        Condition("no-en-passant", description="No pawn is taken in passing.", en_passant=False),
        Condition(
            "seventy-moves",
            description="A draw takes seventy moves without a capture or a pawn's move, not fifty.",
            move_rule=70,
        ),
        Condition("no-move-rule", description="There is no fifty-move rule.", move_rule=False),
        # So that a game in which no progress can be made still ends.
        Condition(
            "no-draw-claims",
            description="Repetition is no draw, and the move rule takes 500 moves, not fifty.",
            move_rule=500,
            repetition=False,
        ),
        Condition("king-promotion", description="A pawn may also become a king.", promotions="+k"),
    ]
