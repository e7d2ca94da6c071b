"""Games that begin with the sides setting up their men, one at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from anymove import (
    CastlingRights,
    Color,
    Condition,
    DropLimit,
    Move,
    Moves,
    Must,
    Outcome,
    Position,
    Promotion,
    Ranks,
    current_board,
    file_of,
    hookimpl,
    walk,
)
from anymove_plugins.pieces.plain import DIAGONAL
from anymove_plugins.squares import letter_at, own_rank

HOME = Ranks(0, 0)


def on_far_diagonal(square: int, color: Color) -> bool:
    file = file_of(square)
    return own_rank(square, color) == max(file, current_board().files - 1 - file)


def diagonals(square: int) -> list[int]:
    return [at for step in DIAGONAL for at in walk(square, step, 1)]


@dataclass(frozen=True)
class SittuyinPromotion:
    """A pawn becomes the general in place or by a general's step, so that it attacks nothing.

    A side has at `most` so many generals, or with 0 any number. It need not promote its last pawn
    to escape stalemate; with `bare`, only if it has just that and its king, and is not in check.
    """

    pawn: str = "p"
    general: str = "f"
    is_in_zone: Callable[[int, Color], bool] = on_far_diagonal
    most: int = 1
    bare: bool = False

    def fields(self) -> dict[str, Any]:
        return {"adds": self.moves, "restrict": self.without_checks, "verdict": self.stalemate}

    def moves(self, position: Position) -> Iterator[Move]:
        color = position.turn
        if 0 < self.most <= len(position.squares(color, self.general)):
            return
        pawns = position.squares(color, self.pawn)
        for pawn in (at for at in pawns if len(pawns) == 1 or self.is_in_zone(at, color)):
            for square in pawn, *(at for at in diagonals(pawn) if not position.piece_at(at)):
                if not any(letter_at(position, at, color.other) for at in diagonals(square)):
                    yield Move(pawn, square, self.general)

    def without_checks(self, position: Position, moves: Moves) -> Moves:
        promoting = [move for move in self.moves(position) if move in moves]
        return moves.without([move for move in promoting if position.play(move).checkers()])

    def stalemate(self, position: Position) -> Outcome | None:
        if self.bare and (position.count_men(position.turn) != 2 or position.checkers()):
            return None
        is_last = len(position.squares(position.turn, self.pawn)) == 1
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
            **SittuyinPromotion().fields(),
        ),
    ]
