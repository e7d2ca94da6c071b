"""What front ends must know of turns that have several moves, or thousands to choose from."""

from anymove.board.move import Move
from anymove.board.rng import Rng
from anymove.board.shape.bitboard import squares_of
from anymove.pieces.roles import MOVES_LEFT as MOVES_LEFT
from anymove.rules.internals import army_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.steps import choices_of

_MANY_MOVES = 50


def has_long_turns(rules: Rules) -> bool:
    """Whether a side may move again, so that `ply` does not count the moves."""
    return bool(army_of(rules).referee.calls.again)


def builds_walls(rules: Rules) -> bool:
    return bool(army_of(rules).referee.calls.builds)


def is_wide(position: Position) -> bool:
    """Whether walls make so many moves that a count of two plies takes seconds."""
    return builds_walls(position.rules) and len(position.legal_moves()) > _MANY_MOVES


def sample_moves(position: Position) -> list[Move]:
    """The legal moves. But where walls make thousands, one stands for all with the same ends."""
    legal = position.legal_moves()
    if not builds_walls(position.rules):
        return list(legal)
    rng = Rng(len(legal))
    return [
        legal.spell((index, to, rng.choice(choices_of(legal.state, legal.targets, index, to))))
        for index, bitboard in enumerate(legal.targets)
        for to in squares_of(bitboard)
    ]
