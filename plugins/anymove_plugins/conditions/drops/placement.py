"""Games that begin with the sides setting up their men, one at a time."""

from collections.abc import Iterator

from anymove import (
    CastlingRights,
    Condition,
    DropLimit,
    Move,
    Moves,
    Must,
    Outcome,
    Position,
    Promotion,
    Ranks,
    file_of,
    hookimpl,
    walk,
)
from anymove_plugins.pieces.plain import DIAGONAL
from anymove_plugins.squares import letter_at, own_rank, squares_with

HOME = Ranks(0, 0)


def promotions(position: Position) -> Iterator[Move]:
    """A pawn becomes the general in place or by a general's step, so that it attacks nothing."""
    color, files = position.turn, position.board.files
    pawns = squares_with(position, color, "p")
    for pawn in () if squares_with(position, color, "f") else pawns:
        if len(pawns) == 1 or own_rank(pawn, color) == max(
            file_of(pawn), files - 1 - file_of(pawn)
        ):
            for square in pawn, *(at for at in diagonals(pawn) if not position.piece_at(at)):
                if not any(letter_at(position, at, color.other) for at in diagonals(square)):
                    yield Move(pawn, square, "f")


def diagonals(square: int) -> list[int]:
    return [at for step in DIAGONAL for at in walk(square, step, 1)]


def no_uncovered_check(position: Position, moves: Moves) -> Moves:
    promoting = [move for move in promotions(position) if move in moves]
    return moves.without([move for move in promoting if position.play(move).checkers()])


def promotion_is_optional(position: Position) -> Outcome | None:
    is_last = len(squares_with(position, position.turn, "p")) == 1
    if is_last and all(move.promotion for move in position.legal_moves()):
        return Outcome.draw("stalemate")
    return None


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "drops-first",
            description="A side that can drop a man of its pocket must.",
            needs=["drops", "pocket-notation"],
            clauses=[Must("drop")],
            insufficient=True,
        ),
        Condition(
            "placement",
            description="The sides first drop their men on their back ranks, with the bishops on "
            "both colours. A king and a rook on their usual squares may castle.",
            needs=["drops-first"],
            drops={"*": HOME, "k": HOME},
            clauses=[DropLimit("b", both_colors=True), CastlingRights(dropped="later")],
            insufficient=True,
        ),
        Condition(
            "sittuyin",
            description="The sides first drop their men behind their pawns, the rooks on the back "
            "rank. While its general is off the board, a side may make one of a pawn on a long "
            "diagonal of the far half, or of its last pawn: in place or by a general's step, "
            "without capturing, attacking or giving check.",
            needs=["drops-first", "pawn-notation"],
            drops=dict.fromkeys("*k", Ranks(0, 2)) | {"r": HOME},
            promoting={"p": Promotion("f", zone=())},
            adds=promotions,
            restrict=no_uncovered_check,
            verdict=promotion_is_optional,
        ),
    ]
