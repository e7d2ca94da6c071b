"""Promotions amid checks and pins, double checks, and stalemates."""

from contextlib import suppress

from anymove import Move, walk
from anymove_plugins.pieces.plain import DIAGONAL, STRAIGHT
from anymove_plugins.positions.tricky.scheme import ClashError, Scheme

MOST_STALEMATE_TRIES = 40


def _promoting_pawn(scheme: Scheme) -> int:
    return scheme.put(48 + scheme.rng.below(8), "P")


def promotion_captures_checker(scheme: Scheme) -> None:
    pawn = _promoting_pawn(scheme)
    letter = scheme.rng.choice("nbrq")
    checker = scheme.put(scheme.along(pawn, (scheme.rng.choice((-1, 1)), 1)), letter)
    scheme.put(scheme.in_reach(checker, letter), "K")
    scheme.checkers = 1
    scheme.legal.append(Move(pawn, checker, "q"))


def promotion_blocks_check(scheme: Scheme) -> None:
    pawn = _promoting_pawn(scheme)
    scheme.keep_empty([pawn + 8])
    scheme.skewer((pawn + 8, pawn + 8), (scheme.rng.choice((-1, 1)), 0))
    scheme.checkers = 1
    scheme.legal.append(Move(pawn, pawn + 8, "q"))


def promotion_pinned(scheme: Scheme) -> None:
    """The pawn may not push, though it may take a pinner on the last rank."""
    pawn = _promoting_pawn(scheme)
    scheme.keep_empty([pawn + 8])
    scheme.skewer((pawn, pawn), scheme.rng.choice([(1, -1), (-1, -1), (1, 0), (-1, 0)]))
    scheme.illegal.append(Move(pawn, pawn + 8, "q"))


def promotion_gives_check(scheme: Scheme) -> None:
    pawn = _promoting_pawn(scheme)
    letter = scheme.rng.choice("nbrq")
    scheme.keep_empty([pawn + 8])
    scheme.put(scheme.in_reach(pawn + 8, letter), "k")
    scheme.checking.append(Move(pawn, pawn + 8, letter))


def double_check(scheme: Scheme) -> None:
    """Only the king may move, though another man attacks a checker."""
    king = scheme.put(scheme.rng.below(64), "K")
    step = scheme.rng.choice(STRAIGHT + DIAGONAL)
    slider = scheme.put(scheme.along(king, step), "bq" if all(step) else "rq")
    other = scheme.attack(king, "nnbr")
    # The second checker must have come from the slider's line, or no move gave both checks.
    line = walk(king, step)
    if not line.index(slider):
        raise ClashError
    origin = scheme.rng.choice(line[: line.index(slider)])
    scheme.men[origin] = scheme.men.pop(other)
    scheme.empty.discard(origin)
    scheme.keep_empty([other])
    scheme.lead = Move(origin, other)
    scheme.attack(slider, "PNBRQ")
    scheme.checkers = 2


def stalemate(scheme: Scheme) -> None:
    """White has a king, and perhaps a pinned knight and blocked pawns. Black hems them in."""
    rng = scheme.rng
    scheme.stalemate, scheme.bystanders = True, "pppnb"
    if rng.below(2):
        knight = scheme.put(rng.below(64), "N")
        scheme.skewer((knight, knight), rng.choice(STRAIGHT + DIAGONAL))
    else:
        scheme.put_anywhere("K")
    scheme.put_anywhere("k")
    for _ in range(rng.below(4)):
        scheme.put(scheme.put(8 + rng.below(40), "P") + 8, "p")
    moves = scheme.position().legal_moves()
    for _ in range(MOST_STALEMATE_TRIES):
        if not moves:
            return
        men = scheme.men.copy()
        with suppress(ClashError):
            scheme.attack(rng.choice(moves).destination, "pnbrq")
            position = scheme.position()
            if not position.checkers() and len(position.legal_moves()) < len(moves):
                moves = position.legal_moves()
                continue
        scheme.men = men
