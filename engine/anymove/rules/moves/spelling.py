"""A step as the `Move` that UCI spells."""

from anymove.board.bitboard import BIT
from anymove.board.move import Move
from anymove.rules.moves.castling import orthodox_destination
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, dropped

_new_move = tuple.__new__  # Twice as fast as calling the class.


def move_of(state: State, targets: list[int], step: Step, chess960: bool) -> Move:
    index, destination, promotion = step
    try:
        origin = state.ours[index].square
    except IndexError:
        return Move(destination, destination, drop=dropped(state, index).letter)
    if BIT[destination] & state.us and not chess960:
        destination = orthodox_destination(origin, destination, targets[index])
    return _new_move(Move, (origin, destination, promotion))
