"""Perft: the number of move sequences of a given length."""

from collections.abc import Callable

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.pieces.man import Man
from anymove.rules.moves.en_passant import en_passant_target
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State, after_passing
from anymove.rules.state.steps import count_moves, steps


def perft(state: State, depth: int, poll: Callable[[], None] | None = None) -> int:
    """Leaves are counted in bulk. `poll` is called often, and may raise to end the count."""
    if depth == 0:
        return 1
    referee = referee_of(state)
    legal_targets, advance = referee.targets, referee.advance
    targets = legal_targets(state)
    if depth == 1:
        return count_moves(state, targets)
    if poll:
        poll()
    if depth > 2:
        return sum(
            [perft(advance(state, *step), depth - 1, poll) for step in steps(state, targets)]
        )
    nodes = 0
    if referee.is_plain and not state.placement & state.army.functions:
        nodes = _count_idle_moves(state, targets)
    for index, destination, promotion in steps(state, targets):
        after = advance(state, index, destination, promotion)
        nodes += count_moves(after, legal_targets(after))
    return nodes


def _count_idle_moves(state: State, targets: list[int]) -> int:
    """Take the idle moves out of `targets`, and give the number of replies to them.

    A move is idle if it touches no square that the opponent's moves or king's safety depend on.
    The replies to it are then as many as if the turn had been passed.
    """
    occupied = state.us | state.them
    zone, touchy = _king_zone(state)
    for enemy in state.theirs:
        if enemy.move_mask:
            touchy |= enemy.sight.reach(occupied) & enemy.move_mask | enemy.gates
    for man in state.ours:
        if man.scope & zone:
            touchy |= _ways_to(man, man.scope & zone)

    idle = 0
    captors = state.army.captors[state.turn ^ 1]
    for index, man in enumerate(state.ours):
        if man.bit & touchy or man.scope & zone:
            continue
        quiet = targets[index] & ~(touchy | occupied | man.promotes)
        if state.en_passant:
            quiet &= ~en_passant_target(state, man)
        for destination, skipped in man.skips.items():
            if state.placement & captors[skipped]:
                quiet &= ~BIT[destination]
        peers = man.peers
        while quiet:
            landed = peers[quiet.bit_length() - 1]
            quiet ^= landed.bit
            if not landed.scope & zone:
                targets[index] ^= landed.bit
                idle += 1
    if not idle:
        return 0
    passed = after_passing(state)
    return idle * count_moves(passed, referee_of(state).targets(passed))


def _king_zone(state: State) -> tuple[int, int]:
    """The squares on which the waiting king cares about attacks, and those castling needs empty."""
    king = state.their_king
    if king is None:
        return 0, 0
    occupied = state.us | state.them
    zone, clear = king.bit | king.moves.reach(occupied) & ~state.them, 0
    for castling in state.army.castlings[king.square, state.castling & state.them]:
        if not castling.clear & state.them:
            zone, clear = zone | castling.route, clear | castling.clear
    return zone, clear


def _ways_to(man: Man, squares: int) -> int:
    """The squares whose men decide whether `man` attacks `squares`, or pins a man to one."""
    ways = 0
    for square in squares_of(squares):
        ways |= man.hops.get(square, 0)
        for between in man.lines[square]:
            ways |= between
    return ways
