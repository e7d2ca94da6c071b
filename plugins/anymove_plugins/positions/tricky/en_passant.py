"""Each way that en passant meets a pin or a check."""

from typing import NamedTuple

from anymove import Move, walk
from anymove_plugins.pieces.plain import DIAGONAL
from anymove_plugins.positions.tricky.scheme import ClashError, Scheme

UP_OR_DOWN = (0, 1), (0, -1)


class Pawns(NamedTuple):
    """`side` is the step in files from the captor to the victim."""

    captor: int
    victim: int
    side: int
    capture: Move


def double_step(scheme: Scheme) -> Pawns:
    """Black is about to push a pawn two squares, to stand beside one of White's."""
    side = scheme.rng.choice((-1, 1))
    captor = (33 if side < 0 else 32) + scheme.rng.below(7)
    victim = captor + side
    scheme.put(captor, "P")
    scheme.lead = Move(scheme.put(victim + 16, "p"), victim)
    scheme.keep_empty([victim, victim + 8])
    return Pawns(captor, victim, side, Move(captor, victim + 8))


def rank_pin(scheme: Scheme) -> None:
    """Illegal: both pawns leave the king's rank at once."""
    captor, victim, side, capture = double_step(scheme)
    if scheme.rng.below(2):
        scheme.skewer((victim, captor), (side, 0))
    else:
        scheme.skewer((captor, victim), (-side, 0))
    scheme.illegal.append(capture)


def file_pin(scheme: Scheme) -> None:
    """Illegal: the captor is pinned on its file."""
    captor, _, _, capture = double_step(scheme)
    scheme.skewer((captor, captor), scheme.rng.choice(UP_OR_DOWN))
    scheme.illegal.append(capture)


def diagonal_pin(scheme: Scheme) -> None:
    """Illegal: the captor is pinned on the other diagonal."""
    captor, _, side, capture = double_step(scheme)
    scheme.skewer((captor, captor), scheme.rng.choice([(-side, 1), (side, -1)]))
    scheme.illegal.append(capture)


def along_pin(scheme: Scheme) -> None:
    """Legal: the pinned captor stays on its diagonal."""
    captor, _, side, capture = double_step(scheme)
    scheme.skewer((captor, captor), scheme.rng.choice([(side, 1), (-side, -1)]))
    scheme.legal.append(capture)


def shield(scheme: Scheme) -> None:
    """Legal: the victim shields the king on its file, and the captor takes over."""
    _, victim, _, capture = double_step(scheme)
    below, above = scheme.along(victim, (0, -1)), victim + 24
    king, slider = scheme.rng.choice([(below, above), (above, below)])
    scheme.put(king, "K")
    scheme.put(slider, "rq")
    scheme.legal.append(capture)


def two_captors(scheme: Scheme) -> None:
    """One of two captors is pinned."""
    captor, victim, side, capture = double_step(scheme)
    if not (beyond := walk(victim, (side, 0))):
        raise ClashError
    scheme.skewer((captor, captor), scheme.rng.choice(UP_OR_DOWN))
    scheme.illegal.append(capture)
    scheme.legal.append(Move(scheme.put(beyond[0], "P"), capture.destination))


def evasion(scheme: Scheme) -> None:
    """Legal: the capture removes the pawn that gives check."""
    _, victim, _, capture = double_step(scheme)
    scheme.put(scheme.along(victim, (scheme.rng.choice((-1, 1)), -1), limit=1), "K")
    scheme.checkers = 1
    scheme.legal.append(capture)


def pinned_evasion(scheme: Scheme) -> None:
    """Illegal: it would remove the pawn that gives check, but the captor is pinned."""
    captor, _, _, capture = double_step(scheme)
    scheme.put(captor - 8, "K")
    scheme.put(scheme.along(captor, (0, 1)), "rq")
    scheme.checkers = 1
    scheme.illegal.append(capture)


def discovered_check(scheme: Scheme) -> None:
    """Illegal: the double step uncovers a check, which the capture does not answer."""
    _, victim, _, capture = double_step(scheme)
    origin = victim + 16
    scheme.skewer((origin, origin), scheme.rng.choice([*DIAGONAL, (1, 0), (-1, 0)]))
    scheme.checkers = 1
    scheme.illegal.append(capture)


def gives_check(scheme: Scheme) -> None:
    """Legal, and it uncovers a check through the captor's square."""
    captor, _, side, capture = double_step(scheme)
    step = scheme.rng.choice([*UP_OR_DOWN, (-side, 1), (side, -1), (-side, 0)])
    scheme.skewer((captor, captor), step, king="k")
    scheme.checking.append(capture)


def takes_blocker(scheme: Scheme) -> None:
    """Legal: the double step blocks a check, and the capture gives it again."""
    _, victim, _, capture = double_step(scheme)
    scheme.skewer((victim, victim), scheme.rng.choice(DIAGONAL), king="k")
    scheme.checking.append(capture)
