"""Which moves capture, and which men they take."""

from collections.abc import Iterator

from anymove.board.shape.bitboard import BIT
from anymove.pieces.man import Man
from anymove.rules.moves.en_passant import en_passant_target, takes_en_passant
from anymove.rules.state.legs import is_wall, split_legs
from anymove.rules.state.state import State, man_at, turned_back
from anymove.rules.state.steps import Step, Targets, index_at, narrowed, steps, targets_of


def captures_of(state: State, targets: list[int]) -> Targets:
    if state.army.roles.far_checks or state.army.referee.calls.takes:
        found = (step for step in steps(state, targets) if victims_of(state, step))
        return targets_of(state, len(targets), found)
    them = state.them
    taking = narrowed(targets, [bitboard & them for bitboard in targets])
    if state.en_passant:
        for index, man in enumerate(state.ours):
            taking[index] |= targets[index] & en_passant_target(state, man)
    return taking


def victims_of(state: State, step: Step) -> list[Man]:
    """The enemies that a move takes on any of its legs. An effect may remove others."""
    if step[2] is None:
        is_quiet = not (BIT[step[1]] & state.them or state.en_passant)
        return (
            [] if is_quiet and not state.army.referee.calls.takes else victims_of_leg(state, step)
        )
    return [man for before, leg in legs_of(state, step) for man in victims_of_leg(before, leg)]


def legs_of(state: State, step: Step) -> Iterator[tuple[State, Step]]:
    """Each leg on which the man moves, with the state that it is made in."""
    letter, legs = split_legs(step[2])
    yield state, (leg := (step[0], step[1], letter))
    for square, letter in legs:
        if not is_wall(letter):
            state = turned_back(state.army.referee.make_leg(state, *leg))
            yield state, (leg := (index_at(state, leg[1]), square, letter))


def victims_of_leg(state: State, step: Step) -> list[Man]:
    """The enemy at its destination or taken in passing, and then those that it takes elsewhere."""
    index, square, _ = step
    if index >= len(state.ours):
        return []
    victim = man_at(state, square) if BIT[square] & state.them else None
    if state.en_passant and takes_en_passant(state, state.ours[index], square):
        # An effect may have changed its colour since its double step.
        victim = man_at(state, state.en_passant.victim.bit_length() - 1)
    victims = [victim] if victim else []
    if state.army.referee.calls.takes and (far := taken_away(state, index, square)):
        victims += [man for man in state.theirs if man.bit & far and man is not victim]
    return victims


def taken_away(state: State, index: int, destination: int) -> int:
    squares = 0
    for takes in state.army.referee.calls.takes if index < len(state.ours) else ():
        squares |= takes(state, index, destination)
    return squares & state.them & ~BIT[destination]
