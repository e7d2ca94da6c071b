"""Men that turn into another kind each time that they move."""

from collections import Counter
from typing import Any

from anymove import (
    Condition,
    Material,
    Morph,
    Moves,
    OptionError,
    Position,
    Setup,
    Variant,
    hookimpl,
)
from anymove_plugins.squares import own_rank, shade

# Two sets of men are all that a side has.
MOST = {"p": 15, "n": 4, "b": 4, "r": 4, "q": 2, "k": 15}


def needs_chess_men(variant: Variant, start: Setup) -> None:
    if not set(MOST) <= set(variant.pieces):
        raise OptionError("it needs the six kinds of men of chess")


def changing(name: str, morph: Morph, *needs: str, **more: Any) -> Condition:
    return Condition(
        name,
        needs=["no-castling", "no-en-passant", *needs],
        fit=needs_chess_men,
        clauses=[morph],
        insufficient=Material("knb", one_minor_piece),
        **more,
    )


def one_minor_piece(position: Position) -> bool:
    """Cute Chess ends these games by the material of chess, however many kings there are."""
    men = {square: piece.letter for square, piece in position.men().items() if piece.letter != "k"}
    is_bishops = set(men.values()) <= {"b"} and len(set(map(shade, men))) < 2
    return is_bishops or [*men.values()] == ["n"]


def onward_kings(variant: Variant, start: Setup) -> dict[str, Any]:
    armies = Counter(piece.color for piece in start.men.values())

    def restrict(position: Position, moves: Moves) -> Moves:
        color = position.turn
        if position.count_men(color.other) < armies[color.other]:
            return moves
        kings = moves.only(origins=position.squares(color, "k"))
        return moves.without(
            [m for m in kings if own_rank(m.destination, color) <= own_rank(m.origin, color)]
        )

    return {"restrict": restrict}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        changing("gryphon", Morph("pnbrqk", MOST), royal_count=(0, 16)),
        changing("circulargryphon", Morph("pnbrqp", MOST), "back-rank-pawns"),
        changing("changeover", Morph("qrbnpq"), "back-rank-pawns"),
        Condition(
            "onward-kings",
            description="Until its side has captured, a king may move only forwards.",
            fit=onward_kings,
            insufficient=Material("knb", one_minor_piece),
        ),
    ]
