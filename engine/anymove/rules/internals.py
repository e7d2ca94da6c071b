"""The one way behind `Position` and `Rules`, for bulk work. No front end may import it."""

from anymove.pieces.army import Army
from anymove.rules.move_list import Moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.packed import pack_state, size_of, unpack_state
from anymove.rules.state.state import State


def state_of(position: Position) -> State:
    return position._state


def moves_of(position: Position) -> Moves:
    return position._legal()


def army_of(rules: Rules) -> Army:
    return rules._army


def packed_size(rules: Rules) -> int:
    return size_of(rules._army)


def pack(position: Position) -> bytes:
    return pack_state(position._state)


def unpack(rules: Rules, packed: bytes) -> Position:
    return Position(rules, unpack_state(rules._army, packed))
