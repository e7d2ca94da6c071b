"""Calling a picker, and holding its answer to the contract."""

from collections.abc import Callable, Sequence

from anymove.board.errors import show
from anymove.board.move import Move, spell_safely
from anymove.board.rng import Rng
from anymove.host.contracts import PICKER
from anymove.host.hooks import MovePicker
from anymove.host.selection import catalog_of
from anymove.rules.internals import moves_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules

DEFAULT_PICKER = "uniform"

Pick = Callable[[Position, Sequence[Move], Rng], Move]
Picker = str | MovePicker | Pick


def as_picker(given: Picker) -> str | MovePicker:
    """A bare `pick` function is a picker too."""
    if isinstance(given, str | MovePicker) or not callable(given):
        return given
    return MovePicker("function", given)


def is_uniform(rules: Rules, name: str | MovePicker) -> bool:
    return bool(catalog_of(rules).find(PICKER, name).item.uniform)


def load_picker(rules: Rules, name: str | MovePicker) -> Pick:
    """The named picker, wrapped so that it gives one of its moves or raises `PluginError`."""
    offer = catalog_of(rules).find(PICKER, name)
    pick: Pick = offer.item.pick

    def checked_pick(position: Position, moves: Sequence[Move], rng: Rng) -> Move:
        move = offer.call(rules.board, "", pick, position, moves, rng)
        legal = moves_of(position)
        if isinstance(move, Move) and (moves is legal or move in moves):
            step = legal.find(move)
            if step:
                return legal.spell(step)
        problem = f"returned the illegal move {spell_safely(move)}, none of those it was given,"
        if not isinstance(move, Move):
            problem = f"returned {show(move)} in place of a Move"
        raise offer.fault(problem, pick, position.fen())

    return checked_pick
