"""Rules, positions and moves as JSON, spelt out so that the page needs no rule of its own."""

from anymove.board.move import Move
from anymove.board.piece import SLOT_NAMES, Color
from anymove.board.square import SQUARE_NAMES
from anymove.board.variant import slots_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules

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
    kings = position.royal_squares(position.turn)
    return {
        "fen": position.fen(),
        "turn": _color(position.turn),
        "number": position.fullmove_number,
        "men": {SQUARE_NAMES[at]: str(man) for at, man in sorted(position.men().items())},
        "moves": [str(move) for move in position.legal_moves()],
        "waiting": [str(move) for move in position.waiting_moves()],
        "check": SQUARE_NAMES[kings[0]] if position.checkers() else None,
        "outcome": outcome._asdict() if outcome else None,
    }


def move_view(before: Position, move: Move, after: Position) -> View:
    old, new = before.men(), after.men()
    taken = (at for at, man in old.items() if man.color != before.turn and new.get(at) != man)
    return {
        "uci": str(move),
        "san": before.san(move),
        "shifts": {
            SQUARE_NAMES[one]: SQUARE_NAMES[other] for one, other in before.shifts(move).items()
        },
        "captured": next((SQUARE_NAMES[at] for at in taken), None),
        "promotion": move.promotion,
    }


def _color(color: Color) -> str:
    return "wb"[color]
