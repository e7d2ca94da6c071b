"""Games in which captures are forced, and a side wins by running out of men or moves."""

from anymove import Color, Condition, Outcome, Position, hookimpl
from anymove_plugins.squares import shade, squares_with

GIVEAWAY = "forced-capture", "no-check", "no-castling", "king-promotion"


def antichess(position: Position) -> Outcome | None:
    if position.legal_moves():
        return None
    return Outcome.win(
        position.turn, "blocked" if position.men(position.turn) else "all-given-away"
    )


def suicide(position: Position) -> Outcome | None:
    if position.legal_moves():
        return None
    white, black = (position.count_men(color) for color in Color)
    if white == black:
        return Outcome.draw("blocked")
    winner = Color.WHITE if white < black else Color.BLACK
    return Outcome.win(winner, "blocked" if white and black else "all-given-away")


def losers(position: Position) -> Outcome | None:
    if not position.legal_moves():
        return Outcome.win(position.turn, "self-mate" if position.checkers() else "blocked")
    for color in position.turn, position.turn.other:
        if position.count_men(color) == 1:
            return Outcome.win(color, "all-given-away")
    return None


def codrus(position: Position) -> Outcome | None:
    if squares_with(position, position.turn, "k"):
        return None
    return Outcome.win(position.turn, "king-given-away")


def bishops_never_meet(position: Position) -> bool:
    """Each side is left with a bishop that nothing of the other's can ever capture."""
    men = position.men()
    for piece in men.values():
        if piece.letter != "b":
            return False
    white, black = ({shade(at) for at in men if men[at].color is color} for color in Color)
    return bool(white and black) and white.isdisjoint(black)


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "antichess",
            description="Captures are forced, there is no check, and having no move wins.",
            needs=GIVEAWAY,
            outcome=antichess,
            insufficient=bishops_never_meet,
        ),
        Condition(
            "suicide",
            description="As antichess, but when a side has no move, the one with fewer men wins.",
            needs=GIVEAWAY,
            outcome=suicide,
        ),
        Condition(
            "giveaway",
            description="Captures are forced, there is no check, and having no move wins. A king "
            "may castle, and a pawn may become one.",
            needs=["forced-capture", "no-check", "king-promotion", "mate-notation"],
            outcome=antichess,
        ),
        Condition(
            "codrus",
            description="Captures are forced, there is no check, and losing the king wins.",
            needs=["forced-capture", "no-check", "mate-notation"],
            outcome=codrus,
        ),
        Condition(
            "losers",
            description="Captures are forced, and a side wins with a bare king or with no move.",
            needs=["forced-capture"],
            outcome=losers,
        ),
    ]
