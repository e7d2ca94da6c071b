"""Spellings of moves that several of Cute Chess's variants share."""

from anymove import Condition, Move, Position, hookimpl, square_name
from anymove_plugins.squares import letter_at


def mates_only(position: Position, move: Move, san: str) -> str:
    return san if "#" not in san or position.play(move).checkers() else san.replace("#", "")


def bare_pawns(position: Position, move: Move, san: str) -> str:
    if letter_at(position, move.origin, position.turn) != "p" or position.is_capture(move):
        return san
    pawns = position.squares(position.turn, "p")
    rivals = position.legal_moves().only(origins=pawns, destinations=[move.destination])
    alike = [rival for rival in rivals if rival.promotion == move.promotion]
    return san if len(alike) > 1 else san[san.index(square_name(move.destination)) :]


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "mate-notation", description="Only a mate is marked with #.", write_san=mates_only
        ),
        Condition(
            "pawn-notation",
            description="A pawn that does not capture names its file only if it must.",
            write_san=bare_pawns,
        ),
    ]
