"""Castling, for orthodox chess and Chess960 alike. Inside, it is always king takes own rook."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from anymove.board.bitboard import BIT, RANKS, bitboard_of, squares_of
from anymove.board.piece import COLORS, ROOK, Piece, home_rank
from anymove.board.square import FILE_NAMES
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import reach
from anymove.rules.state.state import State, after_passing, man_at

_ORTHODOX_KING_FILE = 4
_ORTHODOX_ROOK_FILES = (0, 7)


class Stage(NamedTuple):
    """Where king and rook stand at one moment of castling."""

    king: int
    rook: int


class Castling(NamedTuple):
    """`clear` must be empty, and the king safe at every stage: at home, on its way, and landed.

    `route` is all the king's squares. Only in the last stage has the rook moved too.
    """

    rook: int
    king_to: int
    rook_to: int
    clear: int
    route: int
    stages: tuple[Stage, ...]


@cache
def castling_with(king: int, rook: int) -> Castling:
    corner = king & ~7
    king_to, rook_to = (corner + 6, corner + 5) if rook > king else (corner + 2, corner + 3)
    route = _span(king, king_to)
    clear = (route | _span(rook, rook_to)) & ~BIT[king] & ~BIT[rook]
    way = [king, *squares_of(route & ~BIT[king] & ~BIT[king_to])]
    stages = *(Stage(square, rook) for square in way), Stage(king_to, rook_to)
    return Castling(rook, king_to, rook_to, clear, route, stages)


@cache
def castlings(king: int, rooks: int) -> tuple[Castling, ...]:
    return tuple(castling_with(king, rook) for rook in squares_of(rooks))


def _span(one: int, other: int) -> int:
    return bitboard_of(range(min(one, other), max(one, other) + 1))


def is_attacked(state: State, king: Man, castling: Castling) -> bool:
    others = (state.us | state.them) ^ king.bit ^ BIT[castling.rook]
    route = castling.route
    for enemy in state.theirs:
        if enemy.scope & route:
            for stage in castling.stages:
                if not enemy.scope & (bit := BIT[stage[0]]):
                    continue
                if enemy.ask:
                    attacked = reach(at_stage(state, king, castling, stage), enemy)
                else:
                    attacked = enemy.attacks.reach(others | BIT[stage[1]])
                if attacked & bit:
                    return True
    return False


def castling_targets(
    state: State, king: Man, is_unsafe: Callable[[State, Man, Castling], bool] = is_attacked
) -> int:
    """The rooks with which the mover's king may castle."""
    rooks = 0
    for castling in castlings(king.square, state.castling & state.us):
        if not (castling.clear & (state.us | state.them) or is_unsafe(state, king, castling)):
            rooks |= BIT[castling.rook]
    return rooks


def castle(state: State, king: Man, rook: int) -> State:
    """The state after the mover castles."""
    castling = castling_with(king.square, rook)
    return at_stage(state, king, castling, castling.stages[-1])


def at_stage(state: State, king: Man, castling: Castling, stage: Stage) -> State:
    rook = man_at(state, castling.rook)
    assert rook is not None
    men = {stage.rook: rook.peers[stage.rook], stage.king: king.peers[stage.king]}
    rights, clock = state.castling & state.them, state.halfmove_clock + 1
    lifted = king.bit | rook.bit
    return after_passing(state, lifted, men.values(), castling=rights, halfmove_clock=clock)


def is_orthodox(king: int, rook: int) -> bool:
    return king & 7 == _ORTHODOX_KING_FILE and rook & 7 in _ORTHODOX_ROOK_FILES


def orthodox_destination(king: int, rook: int, king_targets: int) -> int:
    """Orthodox castling is spelt e1g1, unless a swapped king could simply move there."""
    king_to = castling_with(king, rook).king_to
    return king_to if is_orthodox(king, rook) and not king_targets & BIT[king_to] else rook


def read_rights(state: State, field: str, chess960: bool) -> tuple[int, str]:
    """The rooks that a FEN's castling field names, and the letters that name none."""
    rights, dropped = 0, ""
    sides_taken = set()
    for letter in field:
        color = COLORS[letter.islower()]
        king = _king_at_home(state, color)
        rook = None if king is None else _named_rook(state, color, king, letter.lower(), chess960)
        if king is None or rook is None or (color, rook > king) in sides_taken:
            dropped += letter
        else:
            sides_taken.add((color, rook > king))
            rights |= BIT[rook]
    return rights, dropped


def write_rights(state: State, shredder: bool) -> str:
    """X-FEN gives a file letter only where K or Q would mean another rook; Shredder FEN always."""
    field = ""
    for color in COLORS if state.castling else ():
        king = _king_at_home(state, color)
        if king is None:
            continue
        for rook in sorted(squares_of(state.castling & RANKS[home_rank(color)]), reverse=True):
            letter = "k" if rook > king else "q"
            if shredder or rook != _named_rook(state, color, king, letter, chess960=True):
                letter = FILE_NAMES[rook & 7]
            field += letter if color else letter.upper()
    return field


def castler(state: State, color: int) -> Man | None:
    """The king on its back rank. Of several, the one on the usual file, or else the first."""
    king = state.king if color == state.turn else state.their_king
    kings = [king] if king else state.ours if color == state.turn else state.theirs
    at_home = [
        man
        for man in kings
        if man.piece.letter == state.army.king and man.square >> 3 == home_rank(color)
    ]
    return min(at_home, key=lambda man: man.square & 7 != _ORTHODOX_KING_FILE, default=None)


def _king_at_home(state: State, color: int) -> int | None:
    king = castler(state, color)
    return king.square if king else None


def _named_rook(state: State, color: int, king: int, letter: str, chess960: bool) -> int | None:
    corner = king & ~7
    if letter == "k":
        outermost_first = range(corner + 7, king, -1)
    elif letter == "q":
        outermost_first = range(corner, king)
    else:
        named = corner + FILE_NAMES.index(letter)
        outermost_first = range(named, named + 1)
    for square in outermost_first:
        man = man_at(state, square)
        if man and man.piece == Piece(COLORS[color], ROOK):
            return square if chess960 or is_orthodox(king, square) else None
    return None
