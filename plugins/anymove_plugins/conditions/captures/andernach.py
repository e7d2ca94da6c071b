"""Men that change colour when they move. A king never does."""

from typing import Any

from anymove import Condition, Defect, Move, Position, hookimpl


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
    shown: dict[str, Any] = {"en_passant_changed": True, "write_san": name_the_change}
    return [
        Condition("andernach", clauses=[Defect("capture")], insufficient=True),
        Condition("antiandernach", clauses=[Defect("quiet")], insufficient=True, **shown),
        Condition("superandernach", clauses=[Defect("any")], insufficient=True, **shown),
    ]
