"""Men whose powers depend on who watches them."""

from anymove import Condition, Moves, Position, hookimpl, walk
from anymove_plugins.squares import letter_at


def is_paralysed(position: Position, square: int) -> bool:
    man = position.piece_at(square)
    assert man
    enemy = man.color.other
    skipped = position.en_passant if enemy is position.turn else None
    if skipped is not None and square in walk(skipped, (0, man.color.forward), 1):
        return True  # A pawn can take it in passing.
    watchers = position.attackers(square, enemy)
    letters = (letter_at(position, at, enemy) for at in watchers)
    return man.letter != "k" and man.letter in letters


def madrasi(position: Position, moves: Moves) -> Moves:
    stuck = [square for square in position.men(position.turn) if is_paralysed(position, square)]
    return moves.without(moves.only(origins=stuck))


def is_guarded(position: Position, square: int) -> bool:
    man = position.piece_at(square)
    return bool(man and position.attackers(square, man.color))


def patrol(position: Position, moves: Moves) -> Moves:
    return moves.without([m for m in position.captures() if not is_guarded(position, m.origin)])


@hookimpl
def anymove_conditions() -> list[Condition]:
    return [
        Condition(
            "madrasi",
            description="A man that an enemy of its own kind attacks can neither move nor give "
            "check. Kings are exempt.",
            restrict=madrasi,
            gives_check=lambda position, attacker, royal: not is_paralysed(position, attacker),
        ),
        Condition(
            "patrol",
            description="A man may capture or give check only while one of its own side guards it.",
            restrict=patrol,
            gives_check=lambda position, attacker, royal: is_guarded(position, attacker),
        ),
    ]
