"""The start positions of Chess960."""

from collections.abc import Callable
from itertools import combinations
from typing import Annotated

from anymove import OptionError, Position, PositionGenerator, Rng, Rules, hookimpl
from anymove_plugins.positions.setups import attempt

PATIENCE = 1000
KNIGHT_PLACES = list(combinations(range(5), 2))


def files_of(number: int) -> list[int]:
    """For each file, the file that its man has in chess, by Scharnagl's numbering."""
    number, light_bishop = divmod(number, 4)
    number, dark_bishop = divmod(number, 4)
    knights, queen = divmod(number, 6)
    rank = [0, 4, 7]  # The king stands between the rooks; the rest are pushed in among them.
    for place, knight in zip(KNIGHT_PLACES[knights], (1, 6), strict=True):
        rank.insert(place, knight)
    rank.insert(queen, 3)
    for file, bishop in sorted([(2 * dark_bishop, 2), (2 * light_bishop + 1, 5)]):
        rank.insert(file, bishop)
    return rank


def chess960(
    rules: Rules,
    number: Annotated[int | None, "this position, from 0 to 959; chess is 518"] = None,
    double: Annotated[bool, "draw Black's back rank separately"] = False,
) -> Callable[[Rng], Position]:
    """A start position of Chess960, each equally likely."""
    if number is not None and not 0 <= number < 960:
        raise OptionError(f"--number must be from 0 to 959, not {number}")
    start = rules.position().setup()
    if (rules.board.files, rules.board.ranks) != (8, 8) or not all(
        square in start.men for square in (*range(8), *range(56, 64))
    ):
        raise OptionError(
            f"chess960 needs full back ranks of eight files, and {rules.variant.name} has not"
        )

    def draw(rng: Rng) -> Position:
        for _ in range(PATIENCE):
            white = rng.below(960) if number is None else number
            black = rng.below(960) if double else white
            men = dict(start.men)
            for corner, drawn in (0, white), (56, black):
                for file, home in enumerate(files_of(drawn)):
                    men[corner + file] = start.men[corner + home]
            if position := attempt(rules, start._replace(men=men, chess960=True)):
                return position
        raise OptionError("these rules refuse the start position, as when Black begins in check")

    return draw


@hookimpl
def anymove_position_generators() -> list[PositionGenerator]:
    return [PositionGenerator("chess960", chess960)]
