"""Positions and moves as JSON, spelt out so that the page needs no rule of its own."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from anymove.board.move import Move
from anymove.board.piece import COLORS, Color, Piece, promoted_letter
from anymove.board.shape.square import SQUARE_NAMES
from anymove.rules.position import Position
from anymove.rules.rules import Rules

View = dict[str, object]


def board_view(rules: Rules) -> View:
    board = rules.board
    return {"files": board.files, "ranks": board.ranks, "squares": names_of(board.squares)}


def position_view(position: Position) -> View:
    outcome, decor = position.outcome(), position.decor()
    checks = names_of(_checked(position, decor.royal or ()))
    counters = position.counters().items()
    return {
        "fen": position.fen(),
        "turn": _color(position.turn),
        "number": position.fullmove_number,
        "men": {SQUARE_NAMES[at]: str(man) for at, man in sorted(position.men().items())},
        "promoted": names_of(position.promoted()),
        "moves": [str(move) for move in position.legal_moves()],
        "waiting": [str(move) for move in position.waiting_moves()],
        "castlings": _other_castlings(position),
        "choices": _choices(position),
        "royal": names_of(decor.royal or ()),
        "marked": {label: names_of(squares) for label, squares in decor.squares.items()},
        "lines": [names_of(pair) for pair in decor.lines],
        "check": checks[0] if checks else None,
        "checks": checks,
        "pockets": _pockets_view(position),
        "counters": {_color(side): {name: n[side] for name, n in counters} for side in COLORS},
        "outcome": outcome._asdict() if outcome else None,
    }


def ply_view(before: Position, move: Move, after: Position) -> View:
    return {"move": _move_view(before, move, after), "position": position_view(after)}


def names_of(squares: Iterable[int]) -> list[str]:
    return [SQUARE_NAMES[at] for at in sorted(squares)]


def _checked(position: Position, royal: Collection[int]) -> list[int]:
    """The royal men that are in check. A side may have several, of which only some are."""
    if not (checkers := set(position.checkers())):
        return []
    royals, enemy = position.men(position.turn).keys() & royal, position.turn.other
    for clause in position.rules.clauses:
        if not royals and (last := clause.last_royals):  # They are in check only all together.
            men = position.men(position.turn).items()
            royals = {at for at, piece in men if piece.letter in "".join(last.kinds)}
    return [at for at in royals if checkers.intersection(position.attackers(at, enemy))]


def _pockets_view(position: Position) -> View | None:
    """Each side's count of every letter that its pocket can hold, so that none comes and goes."""
    if "pockets" not in position.rules.features:
        return None
    pockets: View = {}
    for color in COLORS:
        held, possible = position.pocket(color), position.rules.pocket_letters(color)
        letters = (each for each in position.rules.variant.pieces if each in possible)
        pockets[_color(color)] = {letter: held.count(letter) for letter in letters}
    return pockets


def _other_castlings(position: Position) -> dict[str, str]:
    """The king to its square, or onto its rook: the spellings that can mean only one castling."""
    legal = position.legal_moves()
    spellings = []
    for move in filter(position.is_castling, legal):
        shifts = position.shifts(move)
        king_to = shifts.pop(move.origin)
        spellings += [(Move(move.origin, square), move) for square in (king_to, *shifts)]
    return {
        str(other): str(move)
        for other, move in spellings
        if other.destination != other.origin and other not in list(legal)
    }


def _choices(position: Position) -> View:
    """By their two squares, the moves that a person must be asked about.

    They shift the same men to the same squares, or leave a man where it is.
    """
    alike = defaultdict(list)
    for move in position.legal_moves():
        if not move.drop:
            alike[frozenset(position.shifts(move).items())].append(move)
    choices: View = {}
    for moves in alike.values():
        if len(moves) > 1 or moves[0].origin == moves[0].destination:
            views = [_choice_view(position, move) for move in moves]
            choices |= {str(Move(move.origin, move.destination)): views for move in moves}
    return choices


def _choice_view(before: Position, move: Move) -> View:
    mover, man = before.piece_at(move.origin), None
    if move.promotion and mover:
        man = str(Piece(mover.color, promoted_letter(mover.letter, move.promotion)))
    return {"uci": str(move), "san": before.san(move), "man": man}


def _move_view(before: Position, move: Move, after: Position) -> View:
    return {
        "uci": str(move),
        "san": before.san(move),
        "shifts": {
            SQUARE_NAMES[one]: SQUARE_NAMES[other] for one, other in before.shifts(move).items()
        },
        "captured": SQUARE_NAMES[_victim(before, move, after)] if before.is_capture(move) else None,
        "promotion": move.promotion,
    }


def _victim(before: Position, move: Move, after: Position) -> int:
    """The square of the man that a capture takes, apart from any that its effects remove."""
    if not before.is_en_passant(move):
        return move.destination
    taken = before.captured(move)
    gone = (at for at, man in before.men().items() if man == taken != after.piece_at(at))
    return next(gone, move.destination)


def _color(color: Color) -> str:
    return "wb"[color]
