"""Moves that pins cannot judge: among walls, of several legs, or that capture from afar.

They are listed with no thought for check, and each is tried once its last leg is known.
"""

from collections.abc import Iterator, Sequence

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.man import Man
from anymove.pieces.roles import WALLS
from anymove.rules.moves.attacks import reach
from anymove.rules.moves.captures import victims_of
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.referee.listing import chosen, last_royal_of
from anymove.rules.referee.referee import Advance, Choosing, referee_of
from anymove.rules.referee.royals import exposing_squares, is_legal
from anymove.rules.state.legs import MOVED_WALL, is_wall, split_legs, with_leg
from anymove.rules.state.state import State, edit, turned_back, walls_of
from anymove.rules.state.steps import Step, Targets, choices_of, in_order, index_at, steps


def first_legs(choosers: Sequence[Choosing], state: State) -> Targets:
    plain, allowed = edit(state) if state.en_passant else state, ~last_royal_of(state)
    walls, targets = walls_of(state), Targets()
    for index, man in enumerate(state.ours):
        squares = reach(plain if man.is_pawn else state, man) | en_passant_target(state, man)
        targets.append(squares & allowed & ~walls)
        for destination in squares_of(targets[index] & man.promotes) if choosers else ():
            targets.offer(state, index, destination, chosen(choosers, state, index, destination))
    return targets


def add_legs(choosers: Sequence[Choosing], state: State, targets: Targets) -> Targets:
    for index in range(len(state.ours)):
        for destination in squares_of(targets[index] & ~state.us):
            usual = choices_of(state, targets, index, destination)
            whole = _go_on(choosers, state, (index, destination, None), state, index, usual)
            targets.offer(state, index, destination, in_order(whole))
    return targets


def _go_on(
    choosers: Sequence[Choosing],
    start: State,
    step: Step,
    before: State,
    index: int,
    letters: Sequence[str | None],
) -> Iterator[str | None]:
    """The whole moves that begin with `step`, whose last leg the man `index` of `before` makes.

    Only the leg that ends a move promotes, with one of `letters`.
    """
    referee, legs = referee_of(start), split_legs(step[2])[1]
    square = legs[-1][0] if legs else step[1]
    after = turned_back(referee.make_leg(before, index, square, None))
    answers = (each(start, step, after) for each in referee.calls.legs if after.us & BIT[square])
    given = [answer for answer in answers if answer is not None]
    for destination in dict.fromkeys(
        [each for answer in given for each in answer] if given else [None]
    ):
        if destination is None:
            yield from (f"{step[2] or ''}{letter or ''}" or None for letter in letters)
        else:
            man, longer = index_at(after, square), (*step[:2], with_leg(step[2], destination))
            ends = chosen(choosers, after, man, destination)
            yield from _go_on(choosers, start, longer, after, man, ends)


def keep_legal(tries_all: bool, state: State, targets: Targets) -> Targets:
    """Unless it `tries_all`, a quiet move is safe if no enemy's line runs through its origin."""
    origins = -1 if tries_all or state.en_passant else exposing_squares(state)
    for index, bitboard in enumerate(targets):
        if index < len(state.ours) and not (man := state.ours[index]).bit & origins:
            bitboard &= state.us | state.them | man.promotes
        for destination in squares_of(bitboard):
            choices = choices_of(state, targets, index, destination)
            legal = [each for each in choices if is_legal(state, index, destination, each)]
            if len(legal) < len(choices):
                targets.offer(state, index, destination, tuple(legal))
    return targets


def far_attacks(state: State, squares: int) -> Iterator[tuple[Man, int]]:
    """The mover's men that could take a man on some squares in any way, each with that square."""
    targets = Targets([reach(state, man) for man in state.ours])
    if referee_of(state).calls.legs:
        add_legs((), state, targets)
    for step in steps(state, targets):
        for victim in victims_of(state, step):
            if victim.bit & squares:
                yield state.ours[step[0]], victim.square


def make_legs(make_leg: Advance, state: State, index: int, to: int, choice: str | None) -> State:
    letter, legs = split_legs(choice)
    after = make_leg(state, index, to, letter)
    for square, letter in legs:
        if is_wall(letter):
            walls = walls_of(after)
            changed = walls ^ BIT[square] if letter == MOVED_WALL else BIT[square]
            after.placement ^= changed << state.army.tallies.marks[WALLS]
        else:
            before = turned_back(after)
            after, to = make_leg(before, index_at(before, to), square, letter), square
            after.en_passant = None  # Only a first leg is a double step.
            after.halfmove_clock = min(after.halfmove_clock, before.halfmove_clock)
    return after
