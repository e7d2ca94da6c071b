"""Games in which the sides take turns to put down a stone, and a row of them wins."""

from anymove import Condition, Look, MoveGenerator, Variant, hookimpl

STONE = MoveGenerator("stone", lambda square, color: (), description="Stays where it is put.")
STONES = Condition("stones", needs=["drops", "pocket-notation"], pawns="")
SQUARES, POINTS = Look(board="plain", men="stones"), Look(board="points", men="stones")
RACK = Look(board="holes", men="stones", sides=("Red", "Yellow"))


def rows(name: str, titles: str, files: int, ranks: int, look: Look, *conditions: str) -> Variant:
    black, odd = divmod(files * ranks, 2)
    start = f"{'/'.join([str(files)] * ranks)}[{'P' * (black + odd)}{'p' * black}] w - - 0 1"
    variant = Variant(name, start, {"p": STONE}, "", None, conditions=[STONES, *conditions])
    return variant._replace(family="Rows", titles=titles.split(", "), look=look)


@hookimpl
def anymove_variants() -> list[Variant]:
    return [
        rows("tictactoe", "Tic-tac-toe, Noughts and crosses", 3, 3, SQUARES, "three-in-a-row"),
        rows("cfour", "Connect Four, Four in a row", 7, 6, RACK, "gravity", "four-in-a-row"),
        rows("gomoku", "Gomoku, Five in a row", 15, 15, POINTS, "exactly-five"),
        rows("gomokufreestyle", "Freestyle gomoku", 15, 15, POINTS, "five-in-a-row"),
    ]
