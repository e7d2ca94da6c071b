"""Pawns move diagonally and capture straight ahead, in passing too."""

from collections.abc import Iterator

from anymove import Color, Condition, MoveGenerator, Ray, hookimpl, walk


def pushes(square: int, color: Color, length: int) -> list[tuple[int, ...]]:
    return [walk(square, (side, color.forward), length) for side in (-1, 1)]


def berolina_pawn(square: int, color: Color) -> Iterator[Ray]:
    for length in 1, 2:
        for squares in pushes(square, color, length):
            yield Ray(squares, capture=False, initial=length == 2)
    yield Ray(walk(square, (0, color.forward), limit=1), quiet=False)


def double_steps(square: int, color: Color) -> dict[int, int]:
    return {squares[1]: squares[0] for squares in pushes(square, color, 2) if len(squares) == 2}


@hookimpl
def anymove_conditions() -> list[Condition]:
    pawn = MoveGenerator("berolina-pawn", rays=berolina_pawn, description=__doc__)
    return [
        Condition("berolina", description=__doc__, pieces={"pawn": pawn}, double_steps=double_steps)
    ]
