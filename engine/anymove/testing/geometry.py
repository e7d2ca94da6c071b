"""How men move with checks left aside. Only this module of `testing` reaches behind `Position`."""

from collections.abc import Mapping

from anymove.board.bitboard import squares_of
from anymove.board.piece import PAWN, ROOK, Color, Piece
from anymove.notation.fen import parse_fen
from anymove.rules.internals import army_of, state_of
from anymove.rules.moves import attacks, probe
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.state import State, man_at


def checkers(rules: Rules, men: Mapping[int, Piece], color: Color) -> tuple[int, ...]:
    """The squares of the men that check a side, on a board that need not be valid."""
    army = army_of(rules)
    state = State(army, [army.men[piece][square] for square, piece in men.items()], color)
    return Position(rules, state).checkers()


def reach(position: Position, origin: int) -> list[int]:
    """Where a man of the side to move could go."""
    man = man_at(state := state_of(position), origin)
    return list(squares_of(attacks.reach(state, man))) if man else []


def paths(rules: Rules, piece: Piece, square: int) -> list[tuple[int, ...]]:
    """The squares of each ray. A generator that is a function has none."""
    return [track.squares for track in army_of(rules).men[piece][square].tracks]


def promotions(rules: Rules, color: Color) -> str:
    return army_of(rules).roles.promotions[color]


def has_castling(rules: Rules) -> bool:
    """Some variants, such as racing kings, simply start without the rights."""
    has_rights = not rules.variant.conditions or bool(parse_fen(rules.variant.start).castling)
    return army_of(rules).roles.castling and has_rights and ROOK in rules.variant.pieces


def has_en_passant(rules: Rules) -> bool:
    return army_of(rules).roles.en_passant and PAWN in rules.variant.pieces


def marks_promoted(rules: Rules) -> bool:
    return army_of(rules).roles.marks_promoted


def reads_more_than_squares(rules: Rules, letter: str) -> bool:
    """Such a generator gets no material draws, however right its moves are."""
    army = army_of(rules)
    return probe.moves_as_own(army, letter) and not probe.is_known(army, letter)
