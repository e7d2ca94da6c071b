"""Cases from the position generators, many with a few moves that create or end a right."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from anymove.board.errors import OptionError, PositionError
from anymove.board.move import Move
from anymove.board.piece import ROOK
from anymove.board.rng import Rng
from anymove.board.shape.board import USUAL
from anymove.host.position_generators import Draw, load_generator
from anymove.host.selection import catalog_of, select_rules
from anymove.play.reachable import stock_of
from anymove.play.turns import sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, case_of, invitations, skipped_square
from anymove.testing.cases.builder import squares_for
from anymove.testing.cases.castling import attack_case, corner_case
from anymove.testing.cases.conditions import has_castling
from anymove.testing.cases.forced import forced_case, mate_case

Source = Callable[[Rng], Case]

_LINE_LENGTHS = (0, 0, 0, 1, 2, 2, 3)
_ARMIES, _SHIFTS = 8, 80


def drawn_sources(rules: Rules, chess960: bool) -> list[Source]:
    """A source that is listed more often is drawn from more often."""
    tricky = partial(_tricky, rules, rules.chess960)
    draws = [tricky()] * 5
    draws += _if_usable(rules, "scatter") + _if_usable(rules, "scatter", men="3-20")
    draws += _if_usable(rules, "playout")
    if rules.conditions:  # Only games bring about all that a condition does.
        draws += _if_usable(rules, "playout", plies="4-100") * 2
    if chess960:
        draws.append(_tricky(rules, True, motif="castling"))
        draws += [partial(_opening, draw) for draw in _if_usable(rules, "chess960", double=True)]
    sources: list[Source] = [partial(_drawn_case, rules, draw) for draw in draws]
    if "en_passant" in rules.features:
        army = "".join(str(man) for man in stock_of(rules).start.men.values() if not man.color)
        armies = _if_usable(rules, "scatter", material=f"{army}vKPPPP", turn="b")
        sources += [partial(_most_movers, rules, draw) for draw in armies]
    with_pawns = [tricky(motif="en-passant"), *_if_usable(rules, "playout", plies="0-20")]
    sources += [partial(_after_double_step, rules, draw) for draw in with_pawns]
    sources.append(partial(mate_case, rules))
    castling = [partial(corner_case, rules)] * 2 + [partial(attack_case, rules)] * 3
    return [*sources, *castling] if has_castling(rules) else sources


def forcing_sources(rules: Rules, chess960: bool) -> list[Source]:
    """For a subject that shows one move: a third of the cases leave it only a special one."""
    draws = [_tricky(rules, rules.chess960, motif=motif) for motif in ("en-passant", "promotion")]
    # No scattered men: with so many captures on the board, a search of depth 1 can take minutes.
    others = [_tricky(rules, rules.chess960), _tricky(rules, chess960, motif="castling")]
    sources: list[Source] = [partial(forced_case, rules, draw) for draw in draws]
    sources += [partial(_drawn_case, rules, draw) for draw in others + _if_usable(rules, "playout")]
    return [*sources, partial(_after_double_step, rules, draws[0])]


def _if_usable(rules: Rules, name: str, **options: object) -> list[Draw]:
    """A variant may have too few men to choose from, and a swap may spoil the start position."""
    with suppress(OptionError, PositionError):
        return [load_generator(rules, name, options)]
    return []


def _tricky(rules: Rules, chess960: bool, **options: str) -> Draw:
    """These are built for chess, but those that other rules accept are hard for them too.
    Another board gets a few scattered men instead."""
    if rules.board != USUAL:
        scattered = _if_usable(rules, "scatter", men="4-10")
        return scattered[0] if scattered else load_generator(rules, "playout")
    return load_generator(select_rules(catalog_of(rules), chess960=chess960), "tricky", options)


def _drawn_case(rules: Rules, draw: Draw, rng: Rng) -> Case:
    case = case_of(draw(rng))
    line = case.positions(rules)
    return with_moves(line[0], rng) if line else case


def _after_double_step(rules: Rules, draw: Draw, rng: Rng) -> Case:
    """A FEN with an en passant square, which often cannot be used."""
    case = case_of(draw(rng))
    line = case.positions(rules)
    if not line or line[0].en_passant is not None:
        return case
    start = line[0]
    steps = [str(m) for m in sample_moves(start) if skipped_square(start, m) is not None]
    if not steps:
        return case
    move = rng.choice((invitations(start) if rng.below(4) else []) or steps)
    return case.then(move).end([start, start.play(move)])


def _most_movers(rules: Rules, draw: Draw, rng: Rng) -> Case:
    """A whole army that can move, and take en passant too, overflows a list of movers."""

    def movers(case: Case) -> int:
        line = case.positions(rules) if stock_of(rules).has({**case.setup.men}) else []
        return len({(m.origin, at.is_en_passant(m)) for at in line for m in sample_moves(at)})

    case = max((_after_double_step(rules, draw, rng) for _ in range(_ARMIES)), key=movers)
    most = movers(case)
    for _ in range(_SHIFTS if case.setup.en_passant is not None else 0):
        men = dict(case.setup.men)
        man = men.pop(rng.choice([at for at in men if men[at].color == case.setup.turn]))
        men.setdefault(rng.choice(squares_for(rules, man)), man)
        if (more := movers(shifted := Case(case.setup._replace(men=men)))) > most:
            case, most = shifted, more
    return case


def _opening(draw: Draw, rng: Rng) -> Position:
    position = draw(rng)
    for _ in range(rng.below(40)):
        if moves := position.legal_moves():
            position = position.play(rng.choice(moves))
    return position


def with_moves(start: Position, rng: Rng) -> Case:
    """A few moves that create or end a right, since a stale right shows only some plies on."""
    position = start
    played: list[Move] = []
    for ply in range(rng.choice(_LINE_LENGTHS)):
        if not (moves := sample_moves(position)):
            break
        if ply == 0:
            moves = _moves_about_rights(position) or moves
        elif ply == 2 and (back := Move(played[0].destination, played[0].origin)) in moves:
            moves = [back]
        played.append(rng.choice(moves))
        position = position.play(played[-1])
    return case_of(start, tuple(map(str, played)))


def _moves_about_rights(position: Position) -> list[Move]:
    setup, double_steps = position.setup(), invitations(position)
    castlers = {
        square
        for square, (color, letter) in setup.men.items()
        if setup.castling and letter in (ROOK, position.rules.variant.royal)
        if square in position.rules.board.rank(0, color)
    }
    return [
        move
        for move in sample_moves(position)
        if castlers.intersection(move[:2]) or str(move) in double_steps
    ]
