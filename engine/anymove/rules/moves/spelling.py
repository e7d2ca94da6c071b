"""A step as the `Move` that UCI spells."""

from anymove.board.move import Move, drop_of
from anymove.board.shape.bitboard import BIT
from anymove.rules.state.legs import is_wall, split_legs
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, dropped

_new_move = tuple.__new__  # Twice as fast as calling the class.


def move_of(state: State, targets: list[int] | None, step: Step, chess960: bool) -> Move:
    """The other `targets`, if known, may make the usual spelling of castling ambiguous."""
    index, destination, promotion = step
    if promotion and "," in promotion:
        return _with_legs(state, targets, step, chess960)
    try:
        man = state.ours[index]
    except IndexError:
        return drop_of(dropped(state, index).letter, state.army.board.labels[destination])
    if BIT[destination] & state.us & state.castling and not chess960 and destination != man.square:
        steps = targets[index] if targets else 0
        destination = state.army.castlings.destination(man.square, destination, steps)
    return _new_move(Move, (man.label, man.peers[destination].label, promotion))


def _with_legs(state: State, targets: list[int] | None, step: Step, chess960: bool) -> Move:
    letter, further = split_legs(step[2])
    legs = [move_of(state, targets, (step[0], step[1], letter), chess960)]
    for square, letter in further:
        ends = legs[-1].destination, state.army.board.labels[square]
        legs.append(Move(*ends, None if is_wall(letter) else letter))
    return legs[0]._replace(legs=legs[1:])
