"""Each way that en passant meets a pin or a check."""

from typing import NamedTuple

from anymove import Move, walk
from anymove_plugins.positions.piece_steps import DIAGONAL
from anymove_plugins.positions.tricky.sketch import ClashError, Sketch

UP_OR_DOWN = (0, 1), (0, -1)


class Pawns(NamedTuple):
    """`side` is the step in files from the captor to the victim."""

    captor: int
    victim: int
    side: int
    capture: Move


def double_step(sketch: Sketch) -> Pawns:
    """Black is about to push a pawn two squares, to stand beside one of White's."""
    side = sketch.rng.choice((-1, 1))
    captor = (33 if side < 0 else 32) + sketch.rng.below(7)
    victim = captor + side
    sketch.put(captor, "P")
    sketch.lead = Move(sketch.put(victim + 16, "p"), victim)
    sketch.keep_empty([victim, victim + 8])
    return Pawns(captor, victim, side, Move(captor, victim + 8))


def rank_pin(sketch: Sketch) -> None:
    """Illegal: both pawns leave the king's rank at once."""
    captor, victim, side, capture = double_step(sketch)
    if sketch.rng.below(2):
        sketch.skewer((victim, captor), (side, 0))
    else:
        sketch.skewer((captor, victim), (-side, 0))
    sketch.illegal.append(capture)


def file_pin(sketch: Sketch) -> None:
    """Illegal: the captor is pinned on its file."""
    captor, _, _, capture = double_step(sketch)
    sketch.skewer((captor, captor), sketch.rng.choice(UP_OR_DOWN))
    sketch.illegal.append(capture)


def diagonal_pin(sketch: Sketch) -> None:
    """Illegal: the captor is pinned on the other diagonal."""
    captor, _, side, capture = double_step(sketch)
    sketch.skewer((captor, captor), sketch.rng.choice([(-side, 1), (side, -1)]))
    sketch.illegal.append(capture)


def along_pin(sketch: Sketch) -> None:
    """Legal: the pinned captor stays on its diagonal."""
    captor, _, side, capture = double_step(sketch)
    sketch.skewer((captor, captor), sketch.rng.choice([(side, 1), (-side, -1)]))
    sketch.legal.append(capture)


def shield(sketch: Sketch) -> None:
    """Legal: the victim shields the king on its file, and the captor takes over."""
    _, victim, _, capture = double_step(sketch)
    below, above = sketch.along(victim, (0, -1)), victim + 24
    king, slider = sketch.rng.choice([(below, above), (above, below)])
    sketch.put(king, "K")
    sketch.put(slider, "rq")
    sketch.legal.append(capture)


def two_captors(sketch: Sketch) -> None:
    """One of two captors is pinned."""
    captor, victim, side, capture = double_step(sketch)
    if not (beyond := walk(victim, (side, 0))):
        raise ClashError
    sketch.skewer((captor, captor), sketch.rng.choice(UP_OR_DOWN))
    sketch.illegal.append(capture)
    sketch.legal.append(Move(sketch.put(beyond[0], "P"), capture.destination))


def evasion(sketch: Sketch) -> None:
    """Legal: the capture removes the pawn that gives check."""
    _, victim, _, capture = double_step(sketch)
    sketch.put(sketch.along(victim, (sketch.rng.choice((-1, 1)), -1), limit=1), "K")
    sketch.checkers = 1
    sketch.legal.append(capture)


def pinned_evasion(sketch: Sketch) -> None:
    """Illegal: it would remove the pawn that gives check, but the captor is pinned."""
    captor, _, _, capture = double_step(sketch)
    sketch.put(captor - 8, "K")
    sketch.put(sketch.along(captor, (0, 1)), "rq")
    sketch.checkers = 1
    sketch.illegal.append(capture)


def discovered_check(sketch: Sketch) -> None:
    """Illegal: the double step uncovers a check, which the capture does not answer."""
    _, victim, _, capture = double_step(sketch)
    origin = victim + 16
    sketch.skewer((origin, origin), sketch.rng.choice([*DIAGONAL, (1, 0), (-1, 0)]))
    sketch.checkers = 1
    sketch.illegal.append(capture)


def gives_check(sketch: Sketch) -> None:
    """Legal, and it uncovers a check through the captor's square."""
    captor, _, side, capture = double_step(sketch)
    step = sketch.rng.choice([*UP_OR_DOWN, (-side, 1), (side, -1), (-side, 0)])
    sketch.skewer((captor, captor), step, king="k")
    sketch.checking.append(capture)


def takes_blocker(sketch: Sketch) -> None:
    """Legal: the double step blocks a check, and the capture gives it again."""
    _, victim, _, capture = double_step(sketch)
    sketch.skewer((victim, victim), sketch.rng.choice(DIAGONAL), king="k")
    sketch.checking.append(capture)
