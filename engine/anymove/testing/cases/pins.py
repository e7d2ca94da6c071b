"""Every line to a king, with each kind of man at its end and each kind between: checks and pins."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from anymove.board.piece import COLORS, Color, Piece
from anymove.board.rng import Rng
from anymove.board.setup import Setup
from anymove.play.reachable import stock_of
from anymove.rules.rules import Rules
from anymove.testing.case import Case, line_from
from anymove.testing.cases.builder import COMPASS, Builder, common_letters, kings_of, squares_for

_TRIES = 20


class Pin(NamedTuple):
    """The enemy `behind` is a `step` or more from the king, and `between` is the letter of a man
    of either side in its way. With `is_beside_check`, another enemy gives check meanwhile.

    Where nothing is between, a `defender` can take the man behind, and another can block it.
    """

    step: tuple[int, int]
    behind: str
    between: str = ""
    is_own: bool = True
    is_beside_check: bool = False
    defender: str = ""


def pins(rules: Rules) -> list[Pin]:
    found, letters = [], common_letters(rules)
    shields = [*product(letters, [True]), *product(rules.variant.pieces, [False])]
    kings = kings_of(rules)
    for step, behind in product(COMPASS, letters):
        if not (kings and all(_starts(rules, king, step, behind) for king in kings)):
            continue
        if _rides(rules, behind, step):
            found += [Pin(step, behind, defender=letter) for letter in letters]
            for between, is_own in shields:
                if is_own or not _rides(rules, between, step):  # That would be the check itself.
                    found += [Pin(step, behind, between, is_own, check) for check in (False, True)]
        else:  # It only looks like a pin.
            found += [Pin(step, behind, letter) for letter in letters]
    return found


@lru_cache(maxsize=256)
def _rides(rules: Rules, letter: str, step: tuple[int, int]) -> bool:
    """Whether a man attacks far along the line back to the king."""
    way = max((line_from(rules, square, step) for square in rules.board.squares), key=len)
    return len(way) > 2 and any(
        way[0] in rules.suppose({way[-1]: Piece(c, letter)}).reach(way[-1]) for c in COLORS
    )


@lru_cache(maxsize=1024)
def _starts(rules: Rules, king: Piece, step: tuple[int, int], behind: str) -> list[int]:
    """The king's squares from which a line has room for a man, and for that enemy behind it."""
    ends = {*squares_for(rules, Piece(king.color.other, behind))}
    return [at for at in squares_for(rules, king) if ends & {*line_from(rules, at, step)[1:]}]


def build(rules: Rules, pin: Pin, rng: Rng) -> Case:
    color = rng.choice(kings_of(rules)).color
    men = _line_up(rules, pin, color, rng)
    if not stock_of(rules).has(men):  # The man between cannot come to that line.
        return Case(Setup({}))
    king, *shield, behind = men
    way = line_from(rules, king, pin.step)
    way = way[: way.index(behind)]
    board, letters = Builder(rules, men, color), common_letters(rules)
    board.add_kings(way, rng)
    targets: list[Sequence[int]] = [] if pin.is_own else [[behind]]
    if pin.defender:
        targets = [[behind], way]
    if pin.is_beside_check:
        attackers = (Piece(color.other, rng.choice(letters)) for _ in range(_TRIES))
        checkers = (board.add_aiming(attacker, [king], rng, checks=1) for attacker in attackers)
        targets = [[next((at for at in checkers if at is not None), behind)]]
    for squares in targets:
        board.add_aiming(Piece(color, pin.defender or rng.choice(letters)), squares, rng)
    case = board.case(way, rng)
    return case if pin.is_own or pin.is_beside_check else _uncovered(rules, case, shield[0], rng)


def _line_up(rules: Rules, pin: Pin, color: Color, rng: Rng) -> dict[int, Piece]:
    """The king, any man between, and the man behind, in that order."""
    between = [Piece(color if pin.is_own else color.other, pin.between)] if pin.between else []
    pieces = [Piece(color, rules.royal_letters(color)[0]), *between, Piece(color.other, pin.behind)]
    kings = _starts(rules, pieces[0], pin.step, pin.behind)
    for _ in range(_TRIES):
        way = line_from(rules, king := rng.choice(kings), pin.step)
        far = 1 + rng.below(len(way) - 1)
        nearer = way[rng.below(far)]
        squares = [king, nearer, way[far]] if between else [king, way[far]]
        men = dict(zip(squares, pieces, strict=True))
        checks = len(rules.suppose(men, color).checkers())
        if checks == (0 if between else 1) and all(at in squares_for(rules, men[at]) for at in men):
            break
    return men


def _uncovered(rules: Rules, case: Case, shield: int, rng: Rng) -> Case:
    """Half the time the enemy between steps aside first, with a double check if it can."""
    before = Case(case.setup._replace(turn=case.setup.turn.other))
    if rng.below(2) or not (line := before.positions(rules)):
        return case
    moves = [move for move in line[0].checks() if move.origin == shield]
    doubles = [move for move in moves if len(line[0].play(move).checkers()) > 1]
    return before.then(str(rng.choice(doubles or moves))) if moves else case
