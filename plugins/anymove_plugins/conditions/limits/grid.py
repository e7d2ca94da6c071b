"""Boards on which other squares are connected."""

from anymove import Condition, Decor, Position, file_of, hookimpl, rank_of, walk
from anymove_plugins.squares import shade


def grid(name: str, files: int, ranks: int, where: str) -> Condition:
    def crosses(origin: int, destination: int) -> bool:
        return cell(origin) != cell(destination)

    def cell(square: int) -> tuple[int, int]:
        return (file_of(square) + files) // 2, (rank_of(square) + ranks) // 2

    def decor(position: Position) -> Decor:
        steps = ((at, step) for at in position.board.squares for step in ((1, 0), (0, 1)))
        pairs = ((at, other) for at, step in steps for other in walk(at, step, 1))
        return Decor(lines=[pair for pair in pairs if crosses(*pair)])

    return Condition(
        name,
        description=f"Every move, and so every check, must cross a line of a 2 by 2 grid{where}.",
        connects=crosses,
        insufficient=True,
        decor=decor,
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        grid("grid", 0, 0, ""),
        grid("slippedgrid", 1, 0, ", shifted by a file"),
        grid("displacedgrid", 1, 1, ", shifted both ways"),
        Condition(
            "monochrome",
            description="Every move, and so every check, must stay on its colour of square.",
            connects=lambda origin, destination: shade(origin) == shade(destination),
        ),
        Condition(
            "cylinder",
            description="The first file and the last are neighbours, as if the board were rolled "
            "up.",
            joins_edges=True,
        ),
    ]
