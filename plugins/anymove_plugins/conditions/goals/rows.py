"""Games that are won with a row of one's own men: along a rank, a file or a diagonal."""

from collections.abc import Callable

from anymove import Condition, Moves, Outcome, Position, hookimpl, walk

LINES = (1, 0), (0, 1), (1, 1), (1, -1)


def in_a_row(name: str, how: str, wins: Callable[[int], bool]) -> Condition:
    def has_row(men: set[int]) -> bool:
        for files, ranks in LINES:
            for first in men:
                way = walk(first, (files, ranks))
                if way and way[0] in men and men.isdisjoint(walk(first, (-files, -ranks), 1)):
                    length = next((n for n, at in enumerate(way, 1) if at not in men), len(way) + 1)
                    if wins(length):
                        return True
        return False

    def outcome(position: Position) -> Outcome | None:
        for color in position.turn.other, position.turn:
            if has_row(set(position.men(color))):
                return Outcome.win(color, "row")
        return None if position.legal_moves() or position.checkers() else Outcome.draw("blocked")

    description = f"{how} men in a row, on a rank, file or diagonal, win. Having no move draws."
    return Condition(name, description=description, needs=["mate-notation"], outcome=outcome)


def gravity(position: Position, moves: Moves) -> Moves:
    drops = moves.only(drops=position.pocket(position.turn))
    floating = (
        square
        for square in position.board.squares
        if not all(map(position.piece_at, walk(square, (0, -1), 1)))
    )
    return moves.without(drops.only(destinations=floating))


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        in_a_row("three-in-a-row", "Three", lambda length: length >= 3),
        in_a_row("four-in-a-row", "Four", lambda length: length >= 4),
        in_a_row("five-in-a-row", "Five or more", lambda length: length >= 5),
        in_a_row("exactly-five", "Exactly five", lambda length: length == 5),
        Condition(
            "gravity",
            description="A man is dropped only on the first rank, or just above another man.",
            restrict=gravity,
        ),
    ]
