"""The start positions of Capablanca random chess."""

from collections.abc import Callable

from anymove import Color, OptionError, Piece, Position, PositionGenerator, Rng, Rules, hookimpl
from anymove_plugins.positions.setups import attempt

MEN = sorted("rnabqkbcnr")
PATIENCE = 100_000


def is_balanced(rank: list[str]) -> bool:
    """The bishops on both colours, the queen and the archbishop too, and the king between rooks."""
    bishops = sum(file for file, letter in enumerate(rank) if letter == "b")
    is_between = [letter for letter in rank if letter in "rk"][1] == "k"
    return bool(bishops % 2 and (rank.index("q") + rank.index("a")) % 2 and is_between)


def caparandom(rules: Rules) -> Callable[[Rng], Position]:
    """A start of Capablanca random chess, with every pawn guarded. Each is equally likely."""
    start, board = rules.position().setup(), rules.board
    if sorted(start.men[at].letter for at in board.rank(0) if at in start.men) != MEN:
        raise OptionError(
            f"caparandom needs the men of capablanca, and {rules.variant.name} has not"
        )

    def draw(rng: Rng) -> Position:
        rank = MEN.copy()
        for _ in range(PATIENCE):
            rng.shuffle(rank)
            if is_balanced(rank):
                men = {
                    square: Piece(color, letter)
                    for color in Color
                    for square, letter in zip(board.rank(0, color), rank, strict=False)
                }
                position = attempt(rules, start._replace(men={**start.men, **men}, chess960=True))
                if position and all(position.attackers(at, Color.WHITE) for at in board.rank(1)):
                    return position
        raise OptionError("under these rules, no back rank guards every pawn")

    return draw


@hookimpl
def anymove_position_generators() -> list[PositionGenerator]:
    return [PositionGenerator("caparandom", caparandom)]
