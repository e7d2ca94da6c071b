"""Men that change colour when they move. A king never does."""

from anymove import Color, Condition, Move, Piece, Position, hookimpl


def change_sides(before: Position, move: Move, after: Position) -> dict[int, Piece]:
    man = after.piece_at(move.destination)
    kings = "k", *map(before.rules.royal_letters, Color)
    if not man or man.letter in kings or move.drop or before.is_castling(move):
        return {}
    return {move.destination: Piece(man.color.other, man.letter)}


def unless_capture(before: Position, move: Move, after: Position) -> dict[int, Piece]:
    return {} if before.is_capture(move) else change_sides(before, move, after)


def name_the_change(position: Position, move: Move, san: str) -> str:
    """As problemists do: Nf3(=bN). Cute Chess reads a push to the skipped square only as gxg6."""
    if move.destination == position.en_passant and san[1].isdigit():
        san = f"{san[0]}x{san}"
    man = position.play(move).piece_at(move.destination)
    if not man or man.color is position.turn:
        return san
    return f"{san}(={'wb'[man.color]}{man.letter.upper()})"


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "andernach",
            description="A man that captures changes colour, unless it is a king.",
            after_capture=change_sides,
            insufficient=True,
        ),
        Condition(
            "antiandernach",
            description="A man that moves without capturing changes colour, unless it is a king.",
            after_move=unless_capture,
            insufficient=True,
            en_passant_changed=True,
            write_san=name_the_change,
        ),
        Condition(
            "superandernach",
            description="Every man that moves changes colour, unless it is a king.",
            after_move=change_sides,
            insufficient=True,
            en_passant_changed=True,
            write_san=name_the_change,
        ),
    ]
