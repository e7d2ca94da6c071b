"""Moves that bring a position to one of the game's ends."""

from collections.abc import Iterator
from itertools import islice

from anymove.board.move import Move
from anymove.board.rng import Rng
from anymove.play.turns import sample_moves
from anymove.rules.position import Position

_TRIES = 4
_MOST_ROUNDS = 6
_SHORT_GAME = 20


def play_out(position: Position, plies: int, rng: Rng, *, progress: bool | None) -> list[Move]:
    """Random moves until the game ends. `progress` says whether captures and whatever else puts
    the halfmove clock back are sought or shunned."""
    played: list[Move] = []
    while len(played) < plies and (moves := position.legal_moves()) and not position.outcome():
        moves = (position.captures() if progress else None) or moves
        tries = [rng.choice(moves) for _ in range(1 if progress is None else 2 * _TRIES)]
        move = tries[0]
        for each in tries:  # A long game puts off its end, so that the board may fill.
            if not (after := position.play(each)).outcome() or plies <= _SHORT_GAME:
                move = each
                if progress in (None, after.halfmove_clock == 0):
                    break
        played.append(move)
        position = position.play(move)
    return played


def to_and_fro(position: Position, rng: Rng, *, checks: bool | None) -> list[Move]:
    """Four moves that are repeated until that ends the game. Unless `checks` is None, each move of
    one side attacks a man that then flees: the king, or another, which makes a chase."""
    played: list[Move] = []
    kings = {*position.royal_squares(position.turn.other)}
    prey = kings if checks else {*position.men(position.turn.other)} - kings
    for attack, flight in islice(_pursuits(position, prey, rng), 1):  # This brings them in line.
        played, prey = [attack, flight], {flight.destination}
        position = position.play(attack).play(flight)
    lasting = (pair for pair in _pursuits(position, prey, rng) if _is_renewed(position, *pair))
    for first, reply in _pursuits(position, None, rng) if checks is None else lasting:
        moves = [first, reply, *(Move(move.destination, move.origin) for move in (first, reply))]
        if len(rounds := _until_the_end(position, moves * _MOST_ROUNDS)) > len(moves):
            return played + rounds
    return []


def _pursuits(start: Position, prey: set[int] | None, rng: Rng) -> Iterator[tuple[Move, Move]]:
    """A move that attacks one of `prey`, and one by which that flees. With None, any two moves."""
    rng.shuffle(firsts := [move for move in sample_moves(start) if not move.drop])
    for first in firsts[: _TRIES if prey is None else None]:
        position = start.play(first)
        attacked = position.men() if prey is None else prey & {*position.reach(first.destination)}
        replies = position.legal_moves().only(origins=attacked) if attacked else ()
        for reply in (rng.choice(replies) for _ in range(_TRIES if replies else 0)):
            yield first, reply


def _is_renewed(start: Position, attack: Move, flight: Move) -> bool:
    """Whether the man that has fled is attacked again from where the attacker came."""
    men = start.men()
    men[flight.destination] = men.pop(flight.origin)
    return flight.destination in start.rules.suppose(men, start.turn).reach(attack.origin)


def _until_the_end(position: Position, moves: list[Move]) -> list[Move]:
    for ply, move in enumerate(moves):
        if position.outcome() or move not in position.legal_moves():
            return moves[:ply]
        position = position.play(move)
    return moves
