"""Knight relay chess, in which a knight lends its leap to the men that it guards."""

from anymove import (
    Condition,
    Move,
    MoveGenerator,
    Moves,
    Piece,
    Position,
    Relay,
    hookimpl,
    square_name,
)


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


def spare_knights(position: Position, moves: Moves) -> Moves:
    return moves.without(moves.only(destinations=position.squares(position.turn.other, "n")))


def write_san(position: Position, move: Move, san: str) -> str:
    """A push names its file if another pawn may leap there, which Cute Chess needs."""
    pawns = position.squares(position.turn, "p")
    rivals = position.legal_moves().only(origins=pawns, destinations=[move.destination])
    is_bare = san.startswith(square_name(move.destination))
    return san[0] + san if is_bare and len({each.origin for each in rivals}) > 1 else san


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            name,
            description="Knights neither capture nor are captured. No pawn leaps to a back rank.",
            needs=["no-en-passant"],
            clauses=[relay],
            wrap=harmless,
            restrict=spare_knights,
            write_san=write_san,
            insufficient=True,
        )
        for name, relay in (("relay", Relay()), ("knightrelay", Relay(checks=False)))
    ]
