"""Cases with no legal move, or with only special ones for an engine that shows just its best."""

from collections.abc import Sequence

from anymove.board.move import Move
from anymove.board.piece import COLORS, PAWN, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.host.position_generators import Draw
from anymove.play.reachable import stock_of
from anymove.play.turns import sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Case, case_of, invitations
from anymove.testing.cases.builder import Builder, common_letters

_DRAWS = 10
_TRIES = 100
_MOST_ENEMIES = 12


def forced_case(rules: Rules, draw: Draw, rng: Rng) -> Case:
    for _ in range(_DRAWS):
        case, is_forced = _force(rules, case_of(draw(rng)), rng)
        if is_forced:
            break
    return case


def _force(rules: Rules, case: Case, rng: Rng) -> tuple[Case, bool]:
    """Take away the mover's other men, and add enemies, until no ordinary move is left."""
    if not (line := case.positions(rules)):
        return case, False
    if line[0].en_passant is None and (steps := invitations(line[0])):
        case = case.then(rng.choice(steps))
        line = case.positions(rules)
    mover = line[-1].turn
    kings = rules.royal_letters(mover) + rules.royal_letters(mover.other)
    letters = [letter for letter in common_letters(rules) if letter != PAWN]
    special, ordinary = _moves(line[-1])
    for _ in range(_TRIES if special and letters else 0):
        if not ordinary:
            break
        men = dict(case.setup.men)
        origin = rng.choice(ordinary)
        if origin in men and men[origin].letter not in kings:
            del men[origin]
        elif sum(piece.color != mover for piece in men.values()) < _MOST_ENEMIES:
            men.setdefault(rng.choice(rules.board.squares), Piece(mover.other, rng.choice(letters)))
        trial = case.with_men(men)
        after = trial.positions(rules)
        # A new check might be one that no move could have given.
        if after and [each.checkers() for each in after] == [each.checkers() for each in line]:
            still_special, left = _moves(after[-1])
            if still_special and len(left) < len(ordinary):
                case, ordinary = trial, left
    return case, special and not ordinary


def _moves(position: Position) -> tuple[bool, list[int]]:
    """Whether a promotion or en passant is legal, and the origin of each other move."""
    moves = position.legal_moves()
    ordinary = [m.origin for m in moves if not (m.promotion or position.is_en_passant(m))]
    return len(ordinary) < len(moves), ordinary


def mate_case(rules: Rules, rng: Rng, checkers: Sequence[str] = ()) -> Case:
    """A king that is hemmed in, mostly in check, and often with a man that cannot help it. With
    no king, it is a man whose squares are all taken."""
    color, letters = rng.choice(COLORS), common_letters(rules)
    board = Builder(rules, {}, color)
    board.add_kings((), rng)
    kings = rules.suppose(board.men).royal_squares(color)
    if letters and (rng.below(4) or not kings):
        checker = rng.choice([each for each in checkers if each in letters] or letters)
        board.add_aiming(Piece(color.other, checker), kings, rng, checks=1)
        if rng.below(2) or not kings:
            board.add_aside(Piece(color, rng.choice(letters)), (), rng)
    for _ in range(2 * _MOST_ENEMIES if letters else 0):
        line = Case(Setup(board.men, color)).positions(rules)
        moves = [m for at in line for m in sample_moves(at) if m.origin in kings or not kings]
        if not (squares := [m.destination for m in moves if m.drop or m.destination != m.origin]):
            break
        enemy = Piece(color.other, rng.choice(letters))
        if kings:
            board.add_aiming(enemy, [rng.choice(squares)], rng)
        else:
            board.add(enemy, rng.choice(squares))
    return Case(Setup(board.men, color))


def before_mate(rules: Rules, case: Case, rng: Rng) -> Case:
    """Mostly the same a move earlier, and often with the man that checks in a pocket."""
    setup, side = case.setup, case.setup.turn.other
    end = rules.suppose(setup.men, setup.turn)
    if not (movers := end.checkers() or [*end.men(side)]) or not rng.below(4):
        return case
    men = dict(setup.men)
    piece = men.pop(square := rng.choice(movers))
    before = setup._replace(men=men, turn=side, promoted=setup.promoted - {square})
    if piece in stock_of(rules).held and rng.below(2):
        return Case(before._replace(pockets=f"{setup.pockets or ''}{piece}"))
    board = Builder(rules, men, side)
    if (origin := board.add_aiming(piece, [square], rng)) is None:
        return case
    before = stock_of(rules).trimmed(before._replace(men=board.men))
    return Case(before, (str(Move(origin, square)),))
