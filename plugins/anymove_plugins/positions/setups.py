"""Working with raw setups, under any rules."""

from anymove import Piece, Position, PositionError, Rules, Setup


def attempt(rules: Rules, setup: Setup) -> Position | None:
    """The position, or None if the rules refuse it. Rights that it cannot have are dropped."""
    try:
        return rules.position(setup, warn=lambda message: None)
    except PositionError:
        return None


def with_colors_swapped(setup: Setup) -> Setup:
    men = {at ^ 56: Piece(color.other, letter) for at, (color, letter) in setup.men.items()}
    return setup._replace(
        men=men,
        turn=setup.turn.other,
        castling=setup.castling.swapcase(),
        en_passant=None if setup.en_passant is None else setup.en_passant ^ 56,
    )
