"""Pockets, counters, clocks and marks, between a `Setup` and a placement."""

from collections import Counter
from typing import Any

from anymove.board.errors import PositionError, quote, show
from anymove.board.limits import MAX_COUNTER, MAX_TALLY, whole_number
from anymove.board.piece import COLORS, Color, Piece
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import bitboard_of
from anymove.pieces.army import Army
from anymove.pieces.roles import WALLS
from anymove.rules.state.state import State

# The order of a pocket in a FEN, as python-chess writes it. Other letters come before these.
_POCKET_ORDER = "kqrbnp"


def read_tallies(army: Army, setup: Setup) -> int:
    """Pockets that a setup leaves out are empty, and counters are at their start."""
    return _read_pockets(army, setup) + _read_counters(army, setup) + _read_named(army, setup)


def write_tallies(state: State) -> dict[str, Any]:
    """The keywords of a `Setup`."""
    extras: dict[str, Any] = {"counters": tuple(counters(state).values())}
    if state.army.roles.pockets:
        extras["pockets"] = pocket(state, Color.WHITE).upper() + pocket(state, Color.BLACK)
    marks = {name: squares for name in state.army.roles.marks if (squares := marked(state, name))}
    if state.army.roles.walls:
        extras["walls"] = marks.pop(WALLS, ())
    quiet = state.army.roles.quiet_clocks
    shown = {name: number for name, number in clocks(state).items() if number or name not in quiet}
    return extras | {"promoted": promoted(state), "marks": marks, "clocks": shown}


def pocket(state: State, color: Color) -> str:
    tallies = state.army.tallies
    if not state.placement & tallies.pocket_masks[color]:
        return ""
    held = [p.letter * tallies.read(state.placement, p) for p in tallies.held[color]]
    return "".join(sorted("".join(held), key=_POCKET_ORDER.find))


def counters(state: State) -> dict[str, tuple[int, int]]:
    placement, counted = state.placement, {}
    for name, white, black in state.army.tallies.counters:
        counted[name] = placement >> white & MAX_TALLY, placement >> black & MAX_TALLY
    return counted


def promoted(state: State) -> frozenset[int]:
    return frozenset(state.army.board.labelled(state.army.tallies.promoted(state.placement)))


def marked(state: State, name: str) -> frozenset[int]:
    return frozenset(state.army.board.labelled(state.army.tallies.marked(state.placement, name)))


def clocks(state: State) -> dict[str, int]:
    read = state.army.tallies.read
    return {name: read(state.placement, name) for name in state.army.roles.clocks}


def _read_named(army: Army, setup: Setup) -> int:
    for what, known in ("marks", army.roles.marks), ("clocks", army.roles.clocks):
        if unknown := [name for name in getattr(setup, what) if name not in known]:
            raise PositionError(f"{army.name} has no {what} named {quote(unknown[0])}")
    bits = 0
    for name, squares in setup.marks.items():
        bits += bitboard_of(map(army.board.number_of, squares)) << army.tallies.marks[name]
    for name, number in {**army.roles.clocks, **setup.clocks}.items():
        bits += army.tallies.bits(name, _amount(number, f"the {name}", MAX_COUNTER))
    return bits


def _read_pockets(army: Army, setup: Setup) -> int:
    # Some variants' FENs mark promoted men to no effect. In chess, a mark tells of a mistake.
    is_marked = setup.promoted and not army.rules.conditions
    if not army.roles.pockets and (setup.pockets is not None or is_marked):
        found = "marks of promoted men" if setup.pockets is None else "pockets or an extra rank"
        raise PositionError(
            f"the position has {found}, which {army.name} has not; for crazyhouse, "
            "use --variant crazyhouse"
        )
    bits = 0
    for symbol, count in Counter(str(setup.pockets or "").strip("-")).items():
        piece = Piece(COLORS[symbol.islower()], symbol.lower())
        if piece not in army.roles.drops:
            raise PositionError(f"a pocket of {army.name} cannot hold {quote(symbol)}")
        bits += army.tallies.bits(piece, _amount(count, f"the number of {symbol} in a pocket"))
    if not set(setup.promoted) <= set(setup.men):
        raise PositionError(f"the promoted men {show(setup.promoted)} are not all on the board")
    marks = bitboard_of(setup.promoted) if army.roles.marks_promoted else 0
    return bits + (marks << army.tallies.first)


def _read_counters(army: Army, setup: Setup) -> int:
    known = army.roles.counters.items()
    given = setup.counters or [(0, 0) if setup.counts_up else (start, start) for _, start in known]
    if len(given) != len(known) or any(len(pair) != len(COLORS) for pair in given):
        pairs = f"{len(given)} pairs" if len(given) > 1 else "1 pair"
        hint = "" if known else "; for three-check, use --variant 3check"
        raise PositionError(
            f"the position has {pairs} of counters such as 3+3 or +0+0, "
            f"and {army.name} has {len(known) or 'none'}{hint}"
        )
    bits = 0
    for (name, start), pair in zip(known, given, strict=True):
        for color, number in zip(COLORS, pair, strict=True):
            amount = _amount(number, f"{color}'s {name}", start if setup.counts_up else MAX_TALLY)
            bits += army.tallies.bits((color, name), start - amount if setup.counts_up else amount)
    return bits


def _amount(number: object, what: str, most: int = MAX_TALLY) -> int:
    return whole_number(number, what, 0, most, PositionError)
