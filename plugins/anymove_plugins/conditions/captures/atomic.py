"""A capture blows up the captor and all but pawns around it, and losing the king loses."""

from typing import Any

from anymove import Color, Condition, Move, Outcome, Piece, Position, Setup, Variant, hookimpl
from anymove_plugins.squares import around, shade


def explode(before: Position, move: Move, after: Position) -> dict[int, None]:
    near = ((at, after.piece_at(at)) for at in around(move.destination))
    return {move.destination: None} | {at: None for at, man in near if man and man.letter != "p"}


def fit(variant: Variant, start: Setup) -> dict[str, Any]:
    """A side that starts with no king, as a horde does, has none to lose."""
    symbols = {*map(str, start.men.values()), *(start.pockets or "")}
    crowned = [color for color in Color if str(Piece(color, variant.royal or "k")) in symbols]

    def has_lost(position: Position, color: Color) -> bool:
        if position.royal_squares(color) or color not in crowned:
            return False
        royal = position.rules.royal_letters(color)
        return bool(royal) and set(royal).isdisjoint(position.pocket(color))

    def gives_check(position: Position, attacker: int, royal: int) -> bool:
        """Not by a side that has just lost its king, nor by one whose king would blow up too."""
        man = position.piece_at(attacker)
        assert man
        kings = position.royal_squares(man.color)
        return not (around(royal).issuperset(kings) if kings else has_lost(position, man.color))

    def outcome(position: Position) -> Outcome | None:
        for color in position.turn, position.turn.other:
            if has_lost(position, color):
                return Outcome.win(color.other, "explosion")
        return None

    return {"gives_check": gives_check, "outcome": outcome}


def insufficient(position: Position) -> bool:
    men = {at: piece for at, piece in position.men().items() if piece.letter != "k"}
    letters = {piece.letter for piece in men.values()}
    if not letters <= {"n", "b", "r"}:
        return False
    white, black = ({shade(at) for at in men if men[at].color is color} for color in Color)
    if white and black:  # Any capture might blow up a king, so there must be none to make.
        return letters == {"b"} and white.isdisjoint(black)
    return len(men) <= 1 or (len(men) == 2 and letters == {"n"})


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "atomic",
            description=__doc__,
            royal_count=(0, 1),
            after_capture=explode,
            fit=fit,
            insufficient=insufficient,
        )
    ]
