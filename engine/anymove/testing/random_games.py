"""Random games: whole ones as a GUI sends them, and those that seek one of the game's ends."""

from collections.abc import Iterator
from itertools import chain, islice

from anymove.board.errors import PositionError
from anymove.board.move import Move
from anymove.board.rng import Rng
from anymove.play.turns import sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, Stop, case_of, invitations
from anymove.testing.causes import MoveKind, kind_of

_FEW_MEN, _LATE_CLOCK = 16, 60
# The first game is long enough to overrun a line of 2,048 bytes, or a history of 512 moves.
_LONGEST, _USUAL = 600, 160
_STOPS_IN_A_GAME = 16
_SPECIAL = MoveKind.CASTLING, MoveKind.EN_PASSANT, MoveKind.PROMOTION, MoveKind.DROP
_TRIES = 4
_MOST_ROUNDS = 6
_SHORT_GAME = 20


def play_game(rules: Rules, plies: int, rng: Rng) -> tuple[Case, list[Position]]:
    """A game that no GUI would have ended by then, and its positions."""
    try:
        line = [rules.position()]
    except PositionError:  # A swap may spoil the start.
        return Case(rules.suppose({}).setup()), []
    played: list[str] = []
    while len(played) < plies and (move := _choose(line[-1], rng)):
        played.append(str(move))
        line.append(line[-1].play(move))
    return case_of(line[0], tuple(played))._replace(is_game=True), line


def _choose(position: Position, rng: Rng) -> Move | None:
    """Castling and en passant come often. The last men and pawn moves are spent slowly."""
    moves = sample_moves(position)
    rng.shuffle(moves)
    is_late = position.halfmove_clock > _LATE_CLOCK
    is_sparing = is_late or len(position.men()) <= _FEW_MEN
    if is_sparing:
        wanted = (m for m in moves if (position.play(m).halfmove_clock == 0) == is_late)
    else:
        steps, royal = invitations(position), position.royal_squares(position.turn)
        rare = [m for m in moves if str(m) in steps or m.destination == position.en_passant]
        rare += [m for m in moves if m.origin in royal and position.is_castling(m)]
        wanted = (m for m in rare + [m for m in moves if m.origin not in royal])
    for move in chain(wanted, moves):
        after = position.play(move)
        if not (after.outcome() or after.claim()):
            return move
    return None


def game_stops(rules: Rules, rng: Rng) -> Iterator[Stop]:
    """Endless, unless the rules have no game. Each game's last ply is among its stops."""
    plies = _LONGEST
    while len(line := (game := play_game(rules, plies, rng))[1]) > 1:
        case, by_trait = game[0], dict[object, list[int]]()
        for ply, text in enumerate(case.moves, 1):
            for trait in _traits(line[ply - 1], text, line[ply]):
                by_trait.setdefault(trait, []).append(ply)
        chosen = {rng.choice(each) for each in by_trait.values() for _ in range(2)}
        for ply in [len(case.moves), *sorted(chosen)][:_STOPS_IN_A_GAME]:
            yield Stop(case.first(ply), line[ply])
        plies = _USUAL


def _traits(before: Position, text: str, position: Position) -> Iterator[object]:
    """What was just played, and what the engine now has to find."""
    if (kind := kind_of(before, move := before.parse_move(text))) in _SPECIAL:
        yield kind
    moves = sample_moves(position)
    facts = position.checkers(), len(moves) == 1, any(move.promotion for move in moves)
    yield from (index for index, holds in enumerate(facts) if holds)
    if before.setup().castling and move.destination not in before.men():
        yield "rights"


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
