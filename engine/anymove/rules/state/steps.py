"""Legal moves as bitboards of targets, one for each man, and as single steps."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from anymove.board.bitboard import BIT, squares_of
from anymove.board.outcome import Outcome
from anymove.board.piece import Piece
from anymove.rules.state.state import State

# The arguments of `advance`: the man's index, its destination and its promotion. An index past
# the mover's last man stands for a piece in its pocket.
Step = tuple[int, int, str | None]
Promotions = Mapping[tuple[int, int], tuple[str | None, ...]]

_popcount = int.bit_count


class Targets(list[int]):
    """Targets with more to say than a plain list of them can.

    `promotions` has the choices for an index and a destination, where they are not the usual
    ones. `outcome` is set when a condition has ended the game.
    """

    promotions: Promotions = MappingProxyType({})
    outcome: Outcome | None = None


def narrowed(targets: list[int], bitboards: Iterable[int]) -> Targets:
    """Some of `targets`, with their promotions."""
    fewer = Targets(bitboards)
    if type(targets) is Targets:
        fewer.promotions = targets.promotions
    return fewer


def targets_of(state: State, size: int, steps: Iterable[Step]) -> Targets:
    """The reverse of `steps`, with `size` bitboards."""
    targets = Targets([0] * size)
    choices: dict[tuple[int, int], set[str | None]] = {}
    for index, destination, promotion in steps:
        targets[index] |= BIT[destination]
        if index < len(state.ours) and state.ours[index].promotes & BIT[destination]:
            choices.setdefault((index, destination), set()).add(promotion)
    if choices:
        targets.promotions = {key: tuple(sorted(each, key=str)) for key, each in choices.items()}
    return targets


def promotions_of(
    state: State, targets: list[int], index: int, destination: int
) -> tuple[str | None, ...]:
    usual = state.army.promotions[state.turn]
    return (
        targets.promotions.get((index, destination), usual) if type(targets) is Targets else usual
    )


def dropped(state: State, index: int) -> Piece:
    return state.army.tallies.pocketed[state.turn][index - len(state.ours)]


def count_moves(state: State, targets: list[int]) -> int:
    count = sum(map(_popcount, targets))
    if state.placement & state.army.promoters[state.turn]:
        for index, man in enumerate(state.ours):
            if promoting := targets[index] & man.promotes:
                for destination in squares_of(promoting):
                    count += len(promotions_of(state, targets, index, destination)) - 1
    return count


def steps(state: State, targets: list[int]) -> Iterator[Step]:
    """In canonical order: by origin, destination and promotion, and then the drops."""
    may_promote = state.placement & state.army.promoters[state.turn]
    for index, bitboard in enumerate(targets):
        promotes = state.ours[index].promotes if may_promote and index < len(state.ours) else 0
        while bitboard:
            bit = bitboard & -bitboard
            bitboard ^= bit
            if bit & promotes:
                for promotion in promotions_of(state, targets, index, bit.bit_length() - 1):
                    yield index, bit.bit_length() - 1, promotion
            else:
                yield index, bit.bit_length() - 1, None


def nth_step(state: State, targets: list[int], number: int) -> Step:
    """One of `steps`, found by counting bits: first past whole men, then past single targets."""
    may_promote = state.placement & state.army.promoters[state.turn]
    index = 0
    for bitboard in targets:
        if may_promote and index < len(state.ours) and bitboard & state.ours[index].promotes:
            own_steps = list(steps(state, narrowed(targets, [0] * index + [bitboard])))
            if number < len(own_steps):
                return own_steps[number]
            number -= len(own_steps)
        else:
            count = bitboard.bit_count()
            if number < count:
                break
            number -= count
        index += 1
    while number:
        bitboard &= bitboard - 1
        number -= 1
    return index, (bitboard ^ bitboard - 1).bit_length() - 1, None
