"""Random games that go on for as long as they are wanted."""

from itertools import chain

from anymove.board.errors import PositionError
from anymove.board.move import Move
from anymove.board.rng import Rng
from anymove.play.turns import sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, case_of, invitations

_FEW_MEN, _LATE_CLOCK = 16, 60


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
