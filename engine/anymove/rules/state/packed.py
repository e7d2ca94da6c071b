"""A state as a few bytes, to be stored or sent to another process that has the same rules."""

import struct
from collections.abc import Iterator
from functools import cache

from anymove.pieces.army import Army
from anymove.rules.state.state import EnPassant, State

_NO_EN_PASSANT = EnPassant(0, 0, 0)


@cache
def _layout(board_bits: int, placement_bits: int) -> struct.Struct:
    """The ply, the clock, Chess960 and the en passant square; then its victim and its captors, the
    castling rooks, and the placement."""
    return struct.Struct(f"<QQ?B{(3 * board_bits + placement_bits + 7) // 8}s")


def size_of(army: Army) -> int:
    return _layout(army.full.bit_length(), army.tallies.end).size


def pack_state(state: State) -> bytes:
    """Everything that the FEN says. The moves that led here are left behind."""
    width = state.army.full.bit_length()
    square, victim, captors = state.en_passant or _NO_EN_PASSANT
    bits = ((state.placement << width | state.castling) << width | captors) << width | victim
    return _layout(width, state.army.tallies.end).pack(
        state.ply,
        state.halfmove_clock,
        state.chess960,
        square,
        bits.to_bytes((bits.bit_length() + 7) // 8, "little"),
    )


def unpack_state(army: Army, packed: bytes) -> State:
    width = army.full.bit_length()
    ply, clock, chess960, square, data = _layout(width, army.tallies.end).unpack(packed)
    bits = int.from_bytes(data, "little")
    victim, captors, castling = (bits >> width * n & army.full for n in range(3))
    state = state_at(army, bits >> 3 * width, ply)
    state.castling, state.chess960, state.halfmove_clock = castling, chess960, clock
    state.en_passant = EnPassant(square, victim, captors) if victim else None
    return state


def state_at(army: Army, placement: int, ply: int) -> State:
    """The men and the tallies that a placement stands for, with no rights."""
    tallies = placement >> army.tallies.first << army.tallies.first
    men, placement, peers = [], placement ^ tallies, [*army.men.values()]
    while placement:
        kind, square = divmod(placement.bit_length() - 1, army.width)
        men.append(man := peers[kind][square])
        placement ^= man.key
    return State(army, men, ply, tallies=tallies)


def past_states(state: State) -> Iterator[State]:
    """The earlier positions that could come again, in no order. None with en passant open can."""
    tallies = state.army.tallies
    for back, keys in (2, state.seen), (1, state.their_seen):
        for key in (key for key in keys if key >= 0):
            earlier = state_at(state.army, key & tallies.repeating, state.ply + back)
            earlier.castling = key >> tallies.end if state.army.keeps_past else state.castling
            yield earlier
