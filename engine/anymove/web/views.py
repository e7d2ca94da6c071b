"""Positions and moves as JSON, spelt out so that the page needs no rule of its own."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from anymove.board.move import Move
from anymove.board.piece import COLORS, Color, Piece, promoted_letter
from anymove.board.shape.square import SQUARE_NAMES
from anymove.host.rulebook.lines import reason_for
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.web.legs import is_wall, legs_of, men_after, next_legs, shifts_after

View = dict[str, object]


def board_view(rules: Rules) -> View:
    board = rules.board
    return {"files": board.files, "ranks": board.ranks, "squares": names_of(board.squares)}


def position_view(position: Position) -> View:
    outcome, decor = position.outcome(), position.decor()
    checks = names_of(_checked(position, decor.royal or ()))
    counters, offered = position.counters().items(), next_legs(position)
    return {
        "fen": position.fen(),
        "turn": _color(position.turn),
        "number": position.fullmove_number,
        "moves_left": position.clocks().get("moves-left"),
        "men": _men_view(position.men()),
        "walls": names_of(position.walls()),
        "promoted": names_of(position.promoted()),
        "moves": [str(leg) for leg in offered],
        "wall_alone": any(_stays(leg) and move.legs for leg, move in offered.items()),
        "waiting": _waiting(position),
        "castlings": _other_castlings(position, offered),
        "choices": _choices(position, offered),
        "royal": names_of(decor.royal or ()),
        "marked": {label: names_of(squares) for label, squares in decor.squares.items()},
        "lines": [names_of(pair) for pair in decor.lines],
        "check": checks[0] if checks else None,
        "checks": checks,
        "pockets": _pockets_view(position),
        "counters": {_color(side): {name: n[side] for name, n in counters} for side in COLORS},
        "scores": dict(zip("wb", decor.scores, strict=False)),
        "outcome": outcome._asdict() if outcome else None,
        "reason": outcome and reason_for(position.rules, outcome),
        "decisive": names_of(decor.decisive),
    }


def ply_view(before: Position, move: Move, after: Position) -> View:
    return {"move": _move_view(before, move), "position": position_view(after)}


def legs_view(before: Position, legs: Sequence[Move]) -> View:
    """A ply for legs that may go on. Its position has only what differs from the one `before`."""
    offered, count = next_legs(before, legs), len(legs)
    move, uci = next(iter(offered.values())), ",".join(map(str, legs))
    shifts = shifts_after(before, move, count)
    return {
        "move": {"uci": uci, "shifts": _shifts_view(shifts)},
        "position": {
            "men": _men_view(men_after(before, move, count)),
            "promoted": names_of(shifts.get(at, at) for at in before.promoted()),
            "royal": names_of(shifts.get(at, at) for at in before.decor().royal or ()),
            "moves": [str(leg) for leg in offered],
            "choices": _choices(before, offered, count),
            "castlings": {},
            "checks": [],
        },
        "next": {
            "wall": is_wall(before, move, count),
            "optional": legs[0]._replace(legs=legs[1:]) in before.legal_moves(),
        },
    }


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


def _men_view(men: Mapping[int, Piece]) -> View:
    return {SQUARE_NAMES[at]: str(man) for at, man in sorted(men.items())}


def _shifts_view(shifts: Mapping[int, int]) -> View:
    return {SQUARE_NAMES[one]: SQUARE_NAMES[other] for one, other in shifts.items()}


def _waiting(position: Position) -> list[str]:
    """The other side's first legs. Its whole moves, which may be thousands, are a last resort."""
    if position.checkers():
        return [*dict.fromkeys(str(legs_of(move)[0]) for move in position.waiting_moves())]
    royal = position.royal_squares(position.turn)
    legs = position.pass_turn().legal_moves().first_legs()
    return [str(leg) for leg in legs if leg.destination not in royal]


def _other_castlings(position: Position, offered: Mapping[Move, Move]) -> dict[str, str]:
    """The king to its square, or onto its rook: the spellings that can mean only one castling."""
    spellings = []
    for leg, move in offered.items() if position.marked("castling") else ():
        if position.is_castling(move):
            shifts = position.shifts(move)
            king_to = shifts.pop(leg.origin)
            spellings += [(Move(leg.origin, square), leg) for square in (king_to, *shifts)]
    return {
        str(other): str(leg)
        for other, leg in spellings
        if other.destination != other.origin and other not in offered
    }


def _choices(position: Position, offered: Mapping[Move, Move], played: int = 0) -> View:
    """By their two ends, the legs that a person must be asked about, after `played` others.

    They shift the same men to the same squares, leave a man where it is, or drop it either way up.
    """
    alike = defaultdict(list)
    for leg, move in offered.items():
        shifts = frozenset(shifts_after(position, move, played + 1).items())
        alike[_ends(leg) if leg.drop or played else shifts].append(leg)
    choices: View = {}
    for legs in alike.values():
        if len(legs) > 1 or _stays(legs[0]):
            views = [_choice_view(position, offered[leg], played) for leg in legs]
            choices |= {_ends(leg): views for leg in legs}
    return choices


def _ends(leg: Move) -> str:
    return str(leg._replace(promotion=None)).removeprefix("+")


def _stays(leg: Move) -> bool:
    return leg.origin == leg.destination and not leg.drop


def _choice_view(before: Position, move: Move, played: int) -> View:
    leg, mover = legs_of(move)[played], before.piece_at(move.origin)
    letter = leg.drop
    if leg.promotion and mover:
        letter = promoted_letter(mover.letter, leg.promotion)
    san = ",".join(before.san(move).split(",")[: played + 1])
    return {
        "uci": str(leg),
        "san": f"{san},…" if len(move.legs) > played else san,
        **_pass_view(move),
        "man": str(Piece(before.turn, letter)) if letter else None,
    }


def _move_view(before: Position, move: Move) -> View:
    victims = [SQUARE_NAMES[at] for at in before.victims(move)]
    return {
        "uci": str(move),
        "san": before.san(move),
        **_pass_view(move),
        "shifts": _shifts_view(before.shifts(move)),
        "captured": victims[0] if victims else None,
        "victims": victims,
        "promotion": next((leg.promotion for leg in legs_of(move) if leg.promotion), None),
    }


def _pass_view(move: Move) -> View:
    """SAN has no word for a pass, and spells it as a move of some man to its own square."""
    return {"label": "pass"} if _stays(move) and not (move.promotion or move.legs) else {}


def _color(color: Color) -> str:
    return "wb"[color]
