"""Rules, positions and moves as JSON, spelt out so that the page needs no rule of its own."""

from anymove.board.move import Move
from anymove.board.piece import SLOT_NAMES, Color
from anymove.board.square import SQUARE_NAMES
from anymove.rules.castling import castling_with
from anymove.rules.position import Position, moves_of, state_of
from anymove.rules.rules import Rules
from anymove.rules.state import suppose
from anymove.rules.variant import slots_of

View = dict[str, object]


def legend_view(rules: Rules) -> View:
    """For each letter, how it moves, and whether that differs from the letter in chess."""
    legend: View = {}
    changed = rules.unorthodox_slots()
    for slot, letter in slots_of(rules.variant).items():
        name, usual = rules.pieces[slot], SLOT_NAMES.get(letter)
        alike = name == usual or (rules.variant.pieces[letter] == usual and slot not in changed)
        legend[letter] = {"slot": slot, "generator": name, "fairy": not alike}
    return legend


def position_view(position: Position) -> View:
    outcome = position.outcome()
    king = state_of(position).king
    return {
        "fen": position.fen(),
        "turn": _color(position.turn),
        "number": position.fullmove_number,
        "men": {SQUARE_NAMES[at]: str(man) for at, man in sorted(position.setup().men.items())},
        "moves": [str(move) for move in position.legal_moves()],
        "waiting": [str(move) for move in _waiting_moves(position)],
        "check": SQUARE_NAMES[king.square] if king and position.checkers() else None,
        "outcome": outcome._asdict() if outcome else None,
    }


def _waiting_moves(position: Position) -> list[Move]:
    """What the other side could play if the turn were its own, short of taking the king."""
    state = state_of(position)
    passed = Position(position.rules, suppose(state, position.turn.other.value))
    king = state.king and state.king.square
    return [move for move in passed.legal_moves() if move.destination != king]


def move_view(before: Position, move: Move, after: Position) -> View:
    old, new = before.setup().men, after.setup().men
    taken = (at for at, man in old.items() if man.color != before.turn and new.get(at) != man)
    return {
        "uci": str(move),
        "san": before.san(move),
        "shifts": {SQUARE_NAMES[one]: SQUARE_NAMES[other] for one, other in _shifts(before, move)},
        "captured": next((SQUARE_NAMES[at] for at in taken), None),
        "promotion": move.promotion,
    }


def _shifts(before: Position, move: Move) -> list[tuple[int, int]]:
    """Where each man that moves comes from and goes to. In Chess960 one may stay, or two swap."""
    step = moves_of(before).find(move)
    assert step
    met = before.piece_at(step[1])
    if met and met.color == before.turn:
        castling = castling_with(move.origin, step[1])
        return [(move.origin, castling.king_to), (castling.rook, castling.rook_to)]
    return [(move.origin, move.destination)]


def _color(color: Color) -> str:
    return "wb"[color]
