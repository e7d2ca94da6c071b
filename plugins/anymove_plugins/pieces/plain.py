"""The six pieces again, as functions: templates to copy, and swaps that any GUI accepts."""

from collections.abc import Iterable, Iterator

from anymove import MoveGenerator, Position, hookimpl, walk

STRAIGHT = (0, 1), (1, 0), (0, -1), (-1, 0)
DIAGONAL = (1, 1), (1, -1), (-1, -1), (-1, 1)
LEAPS = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)


def slide(
    position: Position, square: int, steps: Iterable[tuple[int, int]], limit: int | None = None
) -> Iterator[int]:
    """Go each way over empty squares, and onto the first man if it is an enemy."""
    for step in steps:
        for target in walk(square, step, limit):
            piece = position.piece_at(target)
            if piece is None or piece.color != position.turn:
                yield target
            if piece is not None:
                break


def pawn(position: Position, square: int) -> Iterator[int]:
    color = position.turn
    pushes = 2 if len(walk(square, (0, -color.forward), 2)) == 1 else 1
    for target in walk(square, (0, color.forward), pushes):
        if position.piece_at(target):
            break
        yield target
    for side in -1, 1:
        for target in walk(square, (side, color.forward), 1):
            piece = position.piece_at(target)
            if target == position.en_passant or (piece and piece.color != color):
                yield target


def knight(position: Position, square: int) -> Iterator[int]:
    return slide(position, square, LEAPS, limit=1)


def bishop(position: Position, square: int) -> Iterator[int]:
    return slide(position, square, DIAGONAL)


def rook(position: Position, square: int) -> Iterator[int]:
    return slide(position, square, STRAIGHT)


def queen(position: Position, square: int) -> Iterator[int]:
    return slide(position, square, STRAIGHT + DIAGONAL)


def king(position: Position, square: int) -> Iterator[int]:
    return slide(position, square, STRAIGHT + DIAGONAL, limit=1)


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    pieces = pawn, knight, bishop, rook, queen, king
    return [
        MoveGenerator(
            f"plain-{piece.__name__}",
            targets=piece,
            description=f"The {piece.__name__} of chess, written as a function.",
        )
        for piece in pieces
    ]
