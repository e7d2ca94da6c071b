"""Calling a picker, and holding its answer to the contract."""

from collections.abc import Callable, Sequence

from anymove.board.move import Move
from anymove.board.rng import Rng
from anymove.host.contracts import PICKER
from anymove.host.selection import catalog_of
from anymove.rules.blame import PLUGIN_FAULTS, show
from anymove.rules.moves import Step
from anymove.rules.position import Position, moves_of, spell_safely
from anymove.rules.rules import Rules

DEFAULT_PICKER = "uniform"

Pick = Callable[[Position, Sequence[Move], Rng], Step]


def load_picker(rules: Rules, name: str) -> Pick:
    """The named picker, wrapped so that it gives a legal step or raises `PluginError`."""
    offer = catalog_of(rules).find(PICKER, name)
    pick = offer.item.pick

    def checked_pick(position: Position, moves: Sequence[Move], rng: Rng) -> Step:
        try:
            move = pick(position, moves, rng)
        except PLUGIN_FAULTS as error:
            raise offer.crash(error, fen=position.fen()) from error
        legal = moves_of(position)
        if isinstance(move, Move) and (moves is legal or move in moves):
            step = legal.find(move)
            if step:
                return step
        problem = f"returned the illegal move {spell_safely(move)}, none of those it was given,"
        if not isinstance(move, Move):
            problem = f"returned {show(move)} in place of a Move"
        raise offer.fault(problem, pick, position.fen())

    return checked_pick
