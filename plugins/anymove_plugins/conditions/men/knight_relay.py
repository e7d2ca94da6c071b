"""Knights neither capture nor are captured. Any man but a king that a knight of its side guards
may also move as a knight, though a pawn not to the first or last rank. There is no en passant."""

from typing import Any

from anymove import (
    Condition,
    Move,
    MoveGenerator,
    Moves,
    OptionError,
    Piece,
    Position,
    Setup,
    Variant,
    hookimpl,
    square_name,
)
from anymove_plugins.pieces.knight import LEAPS
from anymove_plugins.squares import around


def harmless(generator: MoveGenerator, piece: Piece) -> MoveGenerator:
    rays, targets = generator.rays, generator.targets
    if piece.letter != "n":
        return generator
    if rays:
        return generator._replace(
            rays=lambda square, color: [ray._replace(capture=False) for ray in rays(square, color)]
        )
    assert targets
    return generator._replace(
        targets=lambda position, at: [
            to for to in targets(position, at) if not position.piece_at(to)
        ]
    )


def moves_as(position: Position, square: int) -> list[str] | None:
    man = position.piece_at(square)
    assert man
    guards = leaps_from(square).intersection(position.squares(man.color, "n"))
    return [man.letter, "n"] if guards else None


def restrict(position: Position, moves: Moves) -> Moves:
    color, board = position.turn, position.board
    moves = moves.without(moves.only(destinations=position.squares(color.other, "n")))
    ends = moves.only(
        origins=position.squares(color, "p"), destinations=board.rank(0) + board.rank(-1)
    )
    return moves.without([m for m in ends if m.destination in leaps_from(m.origin)])


def leaps_from(square: int) -> frozenset[int]:
    return around(square, LEAPS)


def is_own_check(position: Position, attacker: int, royal: int) -> bool:
    return royal not in leaps_from(attacker)


def write_san(position: Position, move: Move, san: str) -> str:
    """A push names its file if another pawn may leap there, which Cute Chess needs."""
    pawns = position.squares(position.turn, "p")
    rivals = position.legal_moves().only(origins=pawns, destinations=[move.destination])
    is_bare = san.startswith(square_name(move.destination))
    return san[0] + san if is_bare and len({each.origin for each in rivals}) > 1 else san


def fit(variant: Variant, start: Setup) -> dict[str, Any]:
    if "n" not in variant.pieces or not set(variant.pieces) - {*"nk"}:
        raise OptionError("it needs knights, and men for them to guard")
    return {"borrows": {letter: ["n"] for letter in variant.pieces if letter not in "nk"}}


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "relay",
            description=" ".join(__doc__.split()),
            needs=["no-en-passant"],
            fit=fit,
            wrap=harmless,
            moves_as=moves_as,
            restrict=restrict,
            write_san=write_san,
            insufficient=True,
        ),
        Condition(
            "knightrelay",
            description=f"{' '.join(__doc__.split())} A borrowed leap gives no check.",
            needs=["relay"],
            gives_check=is_own_check,
            insufficient=True,
        ),
    ]
