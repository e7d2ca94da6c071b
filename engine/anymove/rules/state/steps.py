"""Legal moves as bitboards of targets, one for each man, and as single steps."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate, islice
from types import MappingProxyType

from anymove.board.outcome import Outcome
from anymove.board.piece import Piece
from anymove.board.shape.bitboard import BELOW, BIT, squares_of
from anymove.pieces.man import Choices
from anymove.rules.state.legs import split_legs
from anymove.rules.state.state import State

# The arguments of `advance`: the man's index, its destination, and one of its `Choices`. An
# index past the mover's last man stands for a piece in its pocket.
Step = tuple[int, int, str | None]

_popcount = int.bit_count


class Targets(list[int]):
    """Targets with more to say than a plain list of them can.

    `choices` has the letters for an index and a destination, where they are not the man's usual
    ones. `outcome` is set when a condition has ended the game, and `had_moves` if there were any.
    """

    choices: Mapping[tuple[int, int], Choices] = MappingProxyType({})
    outcome: Outcome | None = None
    had_moves = False

    def offer(self, state: State, index: int, destination: int, choices: Choices) -> None:
        """Allow a move to a square with just these choices, or not at all if there are none."""
        bit = BIT[destination]
        self[index] = self[index] | bit if choices else self[index] & ~bit
        # A promotion on a square that the man cannot reach by itself would not be looked for.
        is_hidden = choices != (None,) and not state.placement & state.army.promoters[state.turn]
        if choices and (is_hidden or choices != choices_of(state, self, index, destination)):
            self.choices = {**self.choices, (index, destination): choices}

    def bar(self, state: State, barred: Iterable[Step]) -> None:
        for index, destination, letter in barred:
            if self[index] & BIT[destination]:
                left = (c for c in choices_of(state, self, index, destination) if c != letter)
                self.offer(state, index, destination, tuple(left))


def narrowed(targets: list[int], bitboards: Iterable[int]) -> Targets:
    """Some of `targets`, with their choices."""
    fewer = Targets(bitboards)
    if type(targets) is Targets and targets.choices:
        fewer.choices = targets.choices
    return fewer


def targets_of(state: State, size: int, steps: Iterable[Step]) -> Targets:
    """The reverse of `steps`, with `size` bitboards."""
    targets = Targets([0] * size)
    choices: dict[tuple[int, int], set[str | None]] = {}
    for index, destination, letter in steps:
        targets[index] |= BIT[destination]
        choices.setdefault((index, destination), set()).add(letter)
    for (index, destination), letters in choices.items():
        targets.offer(state, index, destination, in_order(letters))
    return targets


def in_order(letters: Iterable[str | None]) -> Choices:
    def order(choice: str | None) -> tuple[str, list[tuple[int, str]]]:
        first, legs = split_legs(choice)
        return first or "", [(square, letter or "") for square, letter in legs]

    return tuple(sorted(set(letters), key=order))


def choices_of(state: State, targets: list[int], index: int, destination: int) -> Choices:
    if type(targets) is Targets and (unusual := targets.choices.get((index, destination))):
        return unusual
    return state.ours[index].choices(destination) if index < len(state.ours) else (None,)


def dropped(state: State, index: int) -> Piece:
    return state.army.tallies.pocketed[state.turn][index - len(state.ours)]


def index_at(state: State, square: int) -> int:
    """The index of the mover's man on a square."""
    return (state.us & BELOW[square]).bit_count()


def _ways(state: State, targets: Targets) -> list[tuple[int, int, Choices]]:
    """Each index and destination, with its choices."""
    unusual = targets.choices.get
    return [
        (index, to, unusual((index, to)) or choices_of(state, [], index, to))
        for index, bitboard in enumerate(targets)
        for to in squares_of(bitboard)
    ]


def _pick(state: State, targets: Targets, number_below: Callable[[int], int]) -> Step:
    """For targets with choices of their own, of which there may be thousands."""
    ways = _ways(state, targets)
    starts = [0, *accumulate([len(way[2]) for way in ways])]
    number = number_below(starts[-1])
    index, destination, choices = ways[found := bisect(starts, number) - 1]
    return index, destination, choices[number - starts[found]]


def _counts(state: State, targets: list[int]) -> list[int]:
    """How many moves each man has, promotions included."""
    counts = [*map(_popcount, targets)]
    for index, man in enumerate(state.ours):
        if man.promotes and (promoting := targets[index] & man.promotes):
            counts[index] += promoting.bit_count() * (len(man.promotions) - 1)
            counts[index] += (promoting & man.optional).bit_count()
    return counts


def count_moves(state: State, targets: list[int]) -> int:
    if type(targets) is Targets and targets.choices:
        return sum([len(way[2]) for way in _ways(state, targets)])
    if state.placement & state.army.promoters[state.turn]:
        return sum(_counts(state, targets))
    return sum(map(_popcount, targets))


def steps(state: State, targets: list[int]) -> Iterator[Step]:
    """In canonical order: by origin, destination and letter, and then the drops."""
    unusual = -1 if type(targets) is Targets and targets.choices else 0
    may_promote = state.placement & state.army.promoters[state.turn]
    for index, bitboard in enumerate(targets):
        special = unusual
        if may_promote and index < len(state.ours):
            special |= state.ours[index].promotes
        while bitboard:
            bit = bitboard & -bitboard
            bitboard ^= bit
            if bit & special:
                for letter in choices_of(state, targets, index, bit.bit_length() - 1):
                    yield index, bit.bit_length() - 1, letter
            else:
                yield index, bit.bit_length() - 1, None


def random_step(state: State, targets: list[int], below: Callable[[int], int]) -> Step:
    """One of `steps`, found by counting bits: first past whole men, then past single targets."""
    if type(targets) is Targets and targets.choices:
        return _pick(state, targets, below)
    may_promote = state.placement & state.army.promoters[state.turn]
    counts = _counts(state, targets) if may_promote else [*map(_popcount, targets)]
    number, index = below(sum(counts)), 0
    for count in counts:
        if number < count:
            break
        number -= count
        index += 1
    bitboard = targets[index]
    if may_promote and index < len(state.ours) and bitboard & state.ours[index].promotes:
        return next(islice(steps(state, [0] * index + [bitboard]), number, None))
    while number:
        bitboard &= bitboard - 1
        number -= 1
    return index, (bitboard ^ bitboard - 1).bit_length() - 1, None


def nth_step(state: State, targets: list[int], number: int) -> Step:
    return random_step(state, targets, lambda total: number)


def is_stuck(targets: list[int]) -> bool:
    """Whether there is no move, and not only because a goal has ended the game."""
    return not (any(targets) or (type(targets) is Targets and targets.had_moves))
