"""Promotions amid checks and pins, double checks, and stalemates."""

from contextlib import suppress

from anymove import Move, walk
from anymove_plugins.positions.piece_steps import DIAGONAL, STRAIGHT
from anymove_plugins.positions.tricky.sketch import ClashError, Sketch

MOST_STALEMATE_TRIES = 40


def _promoting_pawn(sketch: Sketch) -> int:
    return sketch.put(48 + sketch.rng.below(8), "P")


def promotion_captures_checker(sketch: Sketch) -> None:
    pawn = _promoting_pawn(sketch)
    letter = sketch.rng.choice("nbrq")
    checker = sketch.put(sketch.along(pawn, (sketch.rng.choice((-1, 1)), 1)), letter)
    sketch.put(sketch.in_reach(checker, letter), "K")
    sketch.checkers = 1
    sketch.legal.append(Move(pawn, checker, "q"))


def promotion_blocks_check(sketch: Sketch) -> None:
    pawn = _promoting_pawn(sketch)
    sketch.keep_empty([pawn + 8])
    sketch.skewer((pawn + 8, pawn + 8), (sketch.rng.choice((-1, 1)), 0))
    sketch.checkers = 1
    sketch.legal.append(Move(pawn, pawn + 8, "q"))


def promotion_pinned(sketch: Sketch) -> None:
    """The pawn may not push, though it may take a pinner on the last rank."""
    pawn = _promoting_pawn(sketch)
    sketch.keep_empty([pawn + 8])
    sketch.skewer((pawn, pawn), sketch.rng.choice([(1, -1), (-1, -1), (1, 0), (-1, 0)]))
    sketch.illegal.append(Move(pawn, pawn + 8, "q"))


def promotion_gives_check(sketch: Sketch) -> None:
    pawn = _promoting_pawn(sketch)
    letter = sketch.rng.choice("nbrq")
    sketch.keep_empty([pawn + 8])
    sketch.put(sketch.in_reach(pawn + 8, letter), "k")
    sketch.checking.append(Move(pawn, pawn + 8, letter))


def double_check(sketch: Sketch) -> None:
    """Only the king may move, though another man attacks a checker."""
    king = sketch.put(sketch.rng.below(64), "K")
    step = sketch.rng.choice(STRAIGHT + DIAGONAL)
    slider = sketch.put(sketch.along(king, step), "bq" if all(step) else "rq")
    other = sketch.attack(king, "nnbr")
    # The second checker must have come from the slider's line, or no move gave both checks.
    line = walk(king, step)
    if not line.index(slider):
        raise ClashError
    origin = sketch.rng.choice(line[: line.index(slider)])
    sketch.men[origin] = sketch.men.pop(other)
    sketch.empty.discard(origin)
    sketch.keep_empty([other])
    sketch.lead = Move(origin, other)
    sketch.attack(slider, "PNBRQ")
    sketch.checkers = 2


def stalemate(sketch: Sketch) -> None:
    """White has a king, and perhaps a pinned knight and blocked pawns. Black hems them in."""
    rng = sketch.rng
    sketch.stalemate, sketch.bystanders = True, "pppnb"
    if rng.below(2):
        knight = sketch.put(rng.below(64), "N")
        sketch.skewer((knight, knight), rng.choice(STRAIGHT + DIAGONAL))
    else:
        sketch.put_anywhere("K")
    sketch.put_anywhere("k")
    for _ in range(rng.below(4)):
        sketch.put(sketch.put(8 + rng.below(40), "P") + 8, "p")
    moves = sketch.position().legal_moves()
    for _ in range(MOST_STALEMATE_TRIES):
        if not moves:
            return
        men = sketch.men.copy()
        with suppress(ClashError):
            sketch.attack(rng.choice(moves).destination, "pnbrq")
            position = sketch.position()
            if not position.checkers() and len(position.legal_moves()) < len(moves):
                moves = position.legal_moves()
                continue
        sketch.men = men
