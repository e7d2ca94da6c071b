"""Who is royal, and checks where that is more than one king or where not every attack counts."""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from anymove.board.piece import ROYAL
from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.man import Man
from anymove.rules.legal.hops import hop_targets
from anymove.rules.moves.attacks import reach
from anymove.rules.referee.referee import ConditionCalls, referee_of
from anymove.rules.state.state import State, after_passing, edit, man_at, walls_of
from anymove.rules.state.steps import Targets


def royal_squares(state: State, color: int) -> int:
    """Those of a side's men that are royal just now."""
    army, last = state.army, state.army.roles.last_royals
    king = state.king if color == state.turn else state.their_king
    if king and king.key & state.placement:
        squares = king.bit
    else:
        squares = army.squares_with(state.placement, ROYAL, color)
    for kind in last.kinds:
        men = army.squares_with(state.placement, kind, color)
        if men.bit_count() <= last.most:
            squares |= men
    return squares


def is_legal(state: State, index: int, destination: int, promotion: str | None) -> bool:
    """A move may neither leave a royal man in check, nor do away with the mover's last one."""
    army, referee = state.army, referee_of(state)
    after = referee.make(state, index, destination, promotion)
    if not (promotion or referee.calls.after_capture or referee.calls.after_move):
        # The mover still has all its men.
        return not referee.can_take_royal(after)
    has_royal = after.their_king or _count(after, ROYAL, state.turn)
    if not has_royal and _count(state, ROYAL, state.turn):
        return False
    last = army.roles.last_royals
    if last.kinds and promotion == "+" and not is_legal(state, index, destination, None):
        return False  # As in Fairy-Stockfish, turning a man into a second king answers no check.
    for kind in () if promotion else last.kinds:
        if _count(after, kind, state.turn) < _count(state, kind, state.turn) <= last.most:
            return False
    return not referee.can_take_royal(after)


def _count(state: State, men: str, color: int) -> int:
    return state.army.squares_with(state.placement, men, color).bit_count()


def guard_royals(state: State, targets: Targets) -> Targets:
    """Checks and pins for each royal man in turn, as if it were the king. It knows rays only."""
    view = edit(state)
    view.castling = 0
    for square in squares_of(royal_squares(state, state.turn)):
        view.king = man_at(state, square)
        if view.king is not state.king:
            hop_targets(view, targets)
    return targets


def exposing_squares(state: State) -> int:
    """A plain move from any other square exposes none of the mover's men that may be royal."""
    kinds = "".join(state.army.roles.last_royals.kinds)
    own = royal_squares(state, state.turn)
    return _exposing(state, own | state.army.squares_with(state.placement, kinds, state.turn))


def exposing_all(state: State) -> int:
    """The same where only an attack on all of the `last_royals` at once is still in question."""
    kinds = "".join(state.army.roles.last_royals.kinds)
    men = state.army.squares_with(state.placement, kinds, state.turn)
    if not men or men & royal_squares(state, state.turn):
        return 0
    return reduce(and_, [_exposing(state, BIT[square]) for square in squares_of(men)])


def _exposing(state: State, own: int) -> int:
    army, occupied, squares = state.army, state.us | state.them, own
    for enemy in state.theirs:
        for square in squares_of(enemy.scope & own) if enemy.scope & own else ():
            if enemy.ask or square in enemy.hops:
                return army.full
            for between in enemy.lines[square]:
                if (between & occupied).bit_count() <= 1:
                    squares |= between & occupied or army.full
    return squares


def can_take(calls: ConditionCalls, state: State) -> bool:
    """This judges every move on trial, so it first looks whether any man could reach so far."""
    army = state.army
    if not (army.roles.far_checks or army.roles.last_royals.together):
        royals = royal_squares(state, state.turn ^ 1)
        occupied = state.us | state.them | walls_of(state)
        for man in state.ours:
            if man.scope & royals and (man.ask or man.attacks.reach(occupied) & royals):
                break
        else:
            return False
        if not (calls.gives_check or calls.moves_as or man.ask):
            return True
    return any(checks(calls, state, state))


def checkers(calls: ConditionCalls, state: State) -> list[Man]:
    roles = state.army.roles
    king = None if roles.last_royals.kinds or roles.far_checks else state.king
    if king and not any(man.scope & king.bit for man in state.theirs):
        return []
    found = {man for man, _ in checks(calls, after_passing(state), state)}
    return [man for man in state.theirs if man in found]


def checks(calls: ConditionCalls, state: State, shown: State) -> Iterator[tuple[Man, int]]:
    """The mover's men that check the waiting side, each with the square that it attacks."""
    last, waiting = state.army.roles.last_royals, state.turn ^ 1
    yield from _attacks(calls, state, shown, royal_squares(state, waiting))
    if last.together:
        everyone = state.army.squares_with(state.placement, "".join(last.kinds), waiting)
        attacks = [*_attacks(calls, state, shown, everyone)]
        if len({square for _, square in attacks}) == everyone.bit_count():
            yield from attacks


def _attacks(
    calls: ConditionCalls, state: State, shown: State, squares: int
) -> Iterator[tuple[Man, int]]:
    """Conditions are asked about `shown`."""
    far_attacks = referee_of(state).far_attacks
    for man, square in (
        far_attacks(state, squares) if far_attacks else _near_attacks(state, squares)
    ):
        if all(gives(shown, man.square, square) for gives in calls.gives_check):
            yield man, square


def _near_attacks(state: State, squares: int) -> Iterator[tuple[Man, int]]:
    occupied = state.us | state.them | walls_of(state)
    for man in state.ours:
        if man.scope & squares and (man.ask or man.attacks.reach(occupied) & squares):
            for square in squares_of(reach(state, man) & squares):
                yield man, square
