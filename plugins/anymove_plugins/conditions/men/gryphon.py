"""Men that turn into another kind each time that they move."""

from collections import Counter
from itertools import pairwise
from typing import Any

from anymove import (
    Condition,
    Move,
    Moves,
    OptionError,
    Piece,
    Position,
    Setup,
    Variant,
    hookimpl,
)
from anymove_plugins.squares import own_rank, shade, squares_with

# Two sets of men are all that a side has.
MOST = {"p": 15, "n": 4, "b": 4, "r": 4, "q": 2, "k": 15}


def needs_chess_men(variant: Variant, start: Setup) -> None:
    if not set(MOST) <= set(variant.pieces):
        raise OptionError("it needs the six kinds of men of chess")


def changing(name: str, description: str, order: str, *needs: str, **more: Any) -> Condition:
    following = dict(pairwise(order))

    def change(before: Position, move: Move, after: Position) -> dict[int, Piece]:
        man = after.piece_at(move.destination)
        if not man or man.letter not in following or move.promotion or move.drop:
            return {}
        return {move.destination: Piece(man.color, following[man.letter])}

    def within_two_sets(position: Position, moves: Moves) -> Moves:
        men = position.men(position.turn)
        count = Counter(piece.letter for piece in men.values())
        full = {letter for letter, most in MOST.items() if count[letter] >= most}
        stuck = [at for at, (_, letter) in men.items() if following.get(letter, letter) in full]
        moves = moves.without(moves.only(origins=stuck))
        pawns = moves.only(origins=squares_with(position, position.turn, "p"))
        return moves.without([move for move in pawns if move.promotion in full] if full else [])

    more.setdefault("restrict", within_two_sets)
    return Condition(
        name,
        description=description,
        needs=["no-castling", "no-en-passant", *needs],
        fit=needs_chess_men,
        after_move=change,
        insufficient=one_minor_piece,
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
        if len(position.men(color.other)) < armies[color.other]:
            return moves
        kings = moves.only(origins=squares_with(position, color, "k"))
        return moves.without(
            [m for m in kings if own_rank(m.destination, color) <= own_rank(m.origin, color)]
        )

    return {"restrict": restrict}


@hookimpl
def anymove_conditions() -> list[Condition]:
    rising = "A man that moves changes: pawn to knight, bishop, rook, queen"
    limit = "A side may have at most two queens, and four knights, bishops or rooks."
    return [
        changing(
            "gryphon",
            f"{rising}, and king. Every king can be checked and mated. {limit}",
            "pnbrqk",
            royal_count=(0, 16),
        ),
        changing(
            "circulargryphon", f"{rising}, and pawn again. {limit}", "pnbrqp", "back-rank-pawns"
        ),
        changing(
            "changeover",
            "A man that moves changes: queen to rook, bishop, knight, pawn, and queen again.",
            "qrbnpq",
            "back-rank-pawns",
            restrict=None,
        ),
        Condition(
            "onward-kings",
            description="Until its side has captured, a king may move only forwards.",
            fit=onward_kings,
            insufficient=one_minor_piece,
        ),
    ]
