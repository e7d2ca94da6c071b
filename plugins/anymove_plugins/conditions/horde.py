"""White has no king, and loses with its last man."""

from collections.abc import Iterator

from anymove import Color, Condition, MoveGenerator, Outcome, Position, Ray, hookimpl, walk
from anymove_plugins.pieces.pawn import STARTING_RANK, pawn


def back_rank_pawn(square: int, color: Color) -> Iterator[Ray]:
    yield from pawn(square, color)
    if not walk(square, (0, -color.forward)):
        yield Ray(walk(square, (0, color.forward), limit=2), capture=False)


PAWN = MoveGenerator(
    "back-rank-pawn", back_rank_pawn, description="A pawn that steps twice from its back rank too."
)


def from_starting_rank(square: int, color: Color) -> dict[int, int]:
    """A double step from the back rank cannot be taken in passing."""
    if square // 8 != STARTING_RANK[color]:
        return {}
    skipped, destination = walk(square, (0, color.forward), limit=2)
    return {destination: skipped}


def outcome(position: Position) -> Outcome | None:
    if position.legal_moves() or position.men(position.turn):
        return None
    return Outcome.win(position.turn.other, "horde-destroyed")


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "back-rank-pawns",
            description="A pawn may stand on its own back rank, and step twice from there.",
            pieces={"pawn": PAWN},
            home_rank_pawns=True,
        ),
        Condition(
            "horde",
            description=__doc__,
            needs=["back-rank-pawns"],
            royal={Color.WHITE: ""},
            double_steps=from_starting_rank,
            outcome=outcome,
        ),
    ]
