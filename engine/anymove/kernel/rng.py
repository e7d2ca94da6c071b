"""`board.rng`, compiled."""

from anymove.board import rng
from anymove.kernel.jit import inner, plus, remainder, shift_down, signed, times

_GAMMA, _MIX_A, _MIX_B = map(signed, (rng.GAMMA, rng.MIX_A, rng.MIX_B))


@inner
def next_output(state: int) -> tuple[int, int]:
    """The next state, and its output."""
    state = plus(state, _GAMMA)
    output = times(state ^ shift_down(state, 30), _MIX_A)
    output = times(output ^ shift_down(output, 27), _MIX_B)
    return state, output ^ shift_down(output, 31)


@inner
def below(seed: int, drawn: int, bound: int) -> tuple[int, int]:
    """`Rng(seed).below(bound)` after `drawn` words, and the words drawn by then.

    No position has 65,536 moves, so one word is always enough for a try.
    """
    while True:
        output = next_output(plus(seed, times(drawn >> 2, _GAMMA)))[1]
        word = shift_down(output, 16 * (drawn & 3)) & 0xFFFF
        drawn += 1
        choice = remainder(word, bound)
        if word - choice + bound <= 0x10000:
            return choice, drawn
