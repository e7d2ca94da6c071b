"""A man that captures rises a step, from pawn to knight, bishop, rook and queen; one that moves
without capturing falls a step. No pawn promotes, and one on its first rank may step three squares.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from anymove import (
    Condition,
    Move,
    MoveGenerator,
    Piece,
    Position,
    Promotion,
    file_of,
    hookimpl,
    rank_of,
    walk,
)
from anymove_plugins.conditions.goals.horde import back_rank_pawn
from anymove_plugins.conditions.men.gryphon import needs_chess_men
from anymove_plugins.squares import letter_at, own_rank

# The two squares of a triple step, while a pawn might capture on one in passing.
PASSED = "passed"
PAWN = MoveGenerator(
    "einstein-pawn",
    partial(back_rank_pawn, 3),
    description="A pawn that steps thrice from its back rank.",
)


def in_passing(position: Position) -> Iterator[Move]:
    for square in position.marked(PASSED):
        for origin in position.attackers(square, position.turn):
            if letter_at(position, origin, position.turn) == "p" and not position.piece_at(square):
                yield Move(origin, square)


def change(before: Position, move: Move, after: Position) -> dict[int, Piece | None]:
    changes: dict[int, Piece | None] = {}
    if move in in_passing(before) and file_of(move.origin) != file_of(move.destination):
        nearest = min(before.marked(PASSED), key=lambda at: own_rank(at, before.turn))
        changes = dict.fromkeys(walk(nearest, (0, -before.turn.forward), 1))
    order = "pnbrq"
    following = dict(pairwise(order if changes or before.is_capture(move) else reversed(order)))
    for square in before.shifts(move).values():
        if (letter := letter_at(after, square, before.turn)) in following:
            changes[square] = Piece(before.turn, following[letter])
    return changes


def mark(before: Position, move: Move, after: Position) -> dict[str, tuple[int, ...]]:
    is_pawn = letter_at(before, move.origin, before.turn) == "p"
    is_triple = is_pawn and abs(rank_of(move.destination) - rank_of(move.origin)) == 3
    passed = walk(move.origin, (0, before.turn.forward), 2) if is_triple else ()
    captors = (at for square in passed for at in after.attackers(square, after.turn))
    is_exposed = any(letter_at(after, at, after.turn) == "p" for at in captors)
    return {PASSED: passed if is_exposed else ()}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "einstein",
            description=" ".join(__doc__.split()),
            fit=needs_chess_men,
            pieces={"pawn": PAWN},
            promoting={"pawn": Promotion("")},
            home_rank_pawns=True,
            adds=in_passing,
            after_move=change,
            marks=[PASSED],
            mark=mark,
        )
    ]
