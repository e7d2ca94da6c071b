"""Captures after which the captor moves on."""

from anymove import Condition, Jump, Move, Must, Position, hookimpl


def move_as_the_victim(before: Position, move: Move, after: Position) -> list[int] | None:
    if move.legs or not (victim := before.captured(move)):
        return None
    ghost = before.rules.suppose(after.men() | {move.destination: victim}, victim.color)
    is_pawn = before.piece_at(move.origin) == (before.turn, "p")
    closed = {*after.men(), *after.walls(), *(after.board.rank(0, before.turn) if is_pawn else ())}
    return [square for square in ghost.reach(move.destination) if square not in closed]


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "takeandmake",
            description="A man that captures must then make a quiet move of the man that it took. "
            "A pawn promotes only where that ends, and may not end on its first rank.",
            legs=move_as_the_victim,
            quiet_legs=True,
            insufficient=True,
        ),
        Condition("jumps", clauses=[Jump("*", onward=True), Must("capture")]),
    ]
