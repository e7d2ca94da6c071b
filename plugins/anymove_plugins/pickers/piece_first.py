"""A random man that can move, then one of its moves. A queen moves no more often than a pawn."""

from collections.abc import Sequence

from anymove import Move, MovePicker, Position, Rng, hookimpl


def piece_first(position: Position, moves: Sequence[Move], rng: Rng) -> Move:
    by_man: dict[int | str, list[Move]] = {}
    for move in moves:  # Each kind in the pocket counts as one man.
        by_man.setdefault(move.drop or move.origin, []).append(move)
    return rng.choice(rng.choice(list(by_man.values())))


@hookimpl
def anymove_move_pickers() -> list[MovePicker]:
    return [MovePicker("piece-first", piece_first)]
