"""Games in which the sides take turns to put down a stone, and a row of them wins."""

from anymove import Condition, MoveGenerator, Variant, hookimpl

STONE = MoveGenerator("stone", lambda square, color: (), description="Stays where it is put.")
STONES = Condition(
    "stones",
    description="The sides take turns to put a stone on an empty square.",
    needs=["drops", "pocket-notation"],
    pawns="",
)


def rows(name: str, files: int, ranks: int, *conditions: str) -> Variant:
    black, odd = divmod(files * ranks, 2)
    start = f"{'/'.join([str(files)] * ranks)}[{'P' * (black + odd)}{'p' * black}] w - - 0 1"
    return Variant(
        name, start, {"p": STONE}, "", None, conditions=[STONES, *conditions], family="Rows"
    )


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        rows("tictactoe", 3, 3, "three-in-a-row"),
        rows("cfour", 7, 6, "gravity", "four-in-a-row"),
        rows("gomoku", 15, 15, "exactly-five"),
        rows("gomokufreestyle", 15, 15, "five-in-a-row"),
    ]
