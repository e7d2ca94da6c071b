"""Fairy pieces that need no more than Betza's notation."""

from anymove import MoveGenerator, betza, hookimpl

PIECES = {
    "camel": ("C", "Leaps three squares one way and one square across."),
    "zebra": ("Z", "Leaps three squares one way and two squares across."),
    "nightrider": ("NN", "Repeats a knight's leap until something is in the way."),
    "amazon": ("QN", "Moves as a queen or a knight."),
    "chancellor": ("RN", "Moves as a rook or a knight."),
    "archbishop": ("BN", "Moves as a bishop or a knight."),
    "grasshopper": ("gQ", "Lands just behind the first man on a queen's line."),
    "knibis": ("mNcB", "Moves as a knight, and captures as a bishop."),
    "biskni": ("mBcN", "Moves as a bishop, and captures as a knight."),
    "kniroo": ("mNcR", "Moves as a knight, and captures as a rook."),
    "rookni": ("mRcN", "Moves as a rook, and captures as a knight."),
}


@hookimpl
def anymove_move_generators() -> list[MoveGenerator]:
    return [betza(moves, name, description=words) for name, (moves, words) in PIECES.items()]
