"""The board is divided into cells of two squares by two, and every move must leave its cell."""

from anymove import Condition, hookimpl


def grid(name: str, files: int, ranks: int, where: str) -> Condition:
    def cell(square: int) -> tuple[int, int]:
        return (square % 8 + files) // 2, (square // 8 + ranks) // 2

    return Condition(
        name,
        description=f"Every move, and so every check, must cross a line of a 2 by 2 grid{where}.",
        connects=lambda origin, destination: cell(origin) != cell(destination),
        insufficient=True,
    )


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        grid("grid", 0, 0, ""),
        grid("slippedgrid", 1, 0, ", shifted by a file"),
        grid("displacedgrid", 1, 1, ", shifted both ways"),
    ]
