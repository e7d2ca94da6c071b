"""What holds in every game of chess, beyond what makes a position playable."""

from collections import Counter
from collections.abc import Iterable, Mapping

from anymove import Color, OptionError, Piece, Position, Rules, Setup
from anymove_plugins.pieces.plain import DIAGONAL, LEAPS, STRAIGHT
from anymove_plugins.positions.setups import attempt
from anymove_plugins.squares import shade

# Each piece's steps, and how often it may repeat one. They only propose squares: the rules judge.
PIECE_STEPS = {
    "n": (LEAPS, 1),
    "b": (DIAGONAL, 7),
    "r": (STRAIGHT, 7),
    "q": (STRAIGHT + DIAGONAL, 7),
    "k": (STRAIGHT + DIAGONAL, 1),
}


def is_orthodox(rules: Rules) -> bool:
    return rules.variant.name == "chess" and not (rules.conditions or rules.unorthodox_slots())


def require_orthodox(rules: Rules, generator: str) -> None:
    if not is_orthodox(rules):
        other = rules.variant.name
        if other == "chess":
            other = " ".join([*rules.conditions, *map("=".join, rules.swaps.items())])
        raise OptionError(
            f"{generator} knows only orthodox chess, not {other}; scatter and playout follow "
            "any rules"
        )


def promotions(letters: Iterable[str]) -> int:
    """How many of one side's men must have been promoted, whatever squares they stand on."""
    count = Counter(letters)
    return max(count["q"] - 1, 0) + sum(max(count[letter] - 2, 0) for letter in "rbn")


def promotions_on_board(men: Mapping[int, Piece], color: Color) -> int:
    """Bishops that all stand on one colour show one promotion more than their number does."""
    own = {square: piece.letter for square, piece in men.items() if piece.color is color}
    shades = [shade(square) for square, letter in own.items() if letter == "b"]
    return promotions(own.values()) + (1 if len(shades) > 1 and len(set(shades)) == 1 else 0)


def has_possible_material(men: Mapping[int, Piece]) -> bool:
    pieces = list(men.values())
    return all(
        pieces.count(Piece(color, "p")) + promotions_on_board(men, color) <= 8 for color in Color
    )


def has_possible_checks(position: Position, men: Mapping[int, Piece]) -> bool:
    """Of two checks, one was discovered: so one checker slides, and they come along two lines."""
    checkers = position.checkers()
    if len(checkers) != 2:
        return len(checkers) < 2
    if all(men[square].letter in "pn" for square in checkers):
        return False
    king = next(square for square, piece in men.items() if piece == (position.turn, "k"))
    (x1, y1), (x2, y2) = ((at % 8 - king % 8, at // 8 - king // 8) for at in checkers)
    return x1 * y2 != x2 * y1


def attempt_orthodox(rules: Rules, setup: Setup) -> Position | None:
    if not has_possible_material(setup.men):
        return None
    position = attempt(rules, setup)
    return position if position and has_possible_checks(position, setup.men) else None
