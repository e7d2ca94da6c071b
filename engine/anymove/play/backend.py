"""Choosing between Python and the compiled path."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from anymove.board.errors import AnymoveWarning, OptionError, quote, suggest
from anymove.board.rng import Rng
from anymove.host.hooks import MovePicker
from anymove.host.pickers import is_uniform
from anymove.host.random_playout import Playout, random_playout
from anymove.kernel.features import fits_bitboards, obstacle
from anymove.offers.offer import describe
from anymove.play.batches.shared_memory import SharedMemory
from anymove.rules.game import GameOptions, Played
from anymove.rules.internals import army_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.state import State

if TYPE_CHECKING:
    from anymove.kernel.mailbox.driver import Mailbox

BACKENDS = ("auto", "python", "compiled")
# Python plays about this many plies in the time that the compiled path takes to start.
_PLIES_WORTH_COMPILING = 80_000


class Switch:
    """A worker's turn from Python to the compiled path: made once, and only if it repays."""

    def __init__(
        self, rules: Rules, backend: str, *pickers: str | MovePicker, needs_mailbox: bool = False
    ) -> None:
        """`needs_mailbox` is for work that the bitboard kernel cannot do."""
        self.playout_plies = 0
        self._rules = rules
        may_compile = _may_compile(rules, backend, pickers, needs_mailbox)
        self._backend = backend if may_compile else "python"
        self._playout: Playout = random_playout

    def is_due(self, plies: float) -> bool:
        """Whether to turn now, with work at stake that Python does in the time of `plies`."""
        backend = self._backend
        if backend == "python" or (backend == "auto" and plies <= _PLIES_WORTH_COMPILING):
            return False
        self._backend = "python"
        return _load_kernel(backend)

    def playout(self, position: Position, plies: int, rng: Rng) -> Position | None:
        """The `random_playout` that a batch hands to a position generator."""
        self.playout_plies += plies
        return self._playout(position, plies, rng)

    def compile_playouts(self) -> None:
        """Call it between draws: within one, the wait would count against a search's patience."""
        if fits_bitboards(army_of(self._rules)):
            from anymove.kernel.bitboard.playouts import CompiledPlayouts

            self._playout = CompiledPlayouts(self._rules).play
        else:
            self._playout = self.mailbox().playout
        self._playout(self._rules.position(), 1, Rng(0))

    def player(self, options: GameOptions) -> Callable[[State, int], Played]:
        if fits_bitboards(army := army_of(self._rules)):
            from anymove.kernel.bitboard.player import Player

            return Player(army, options).play
        return partial(self.mailbox().play_out, options=options)

    def counter(self, hash_mb: int, shared: SharedMemory | None) -> Callable[[State, int], int]:
        if fits_bitboards(army := army_of(self._rules)):
            from anymove.kernel.bitboard.perft import PerftCounter

            return PerftCounter(army, hash_mb, shared.open() if shared else None).perft
        return self.mailbox().perft

    def mailbox(self) -> "Mailbox":
        from anymove.kernel.mailbox.driver import Mailbox

        return Mailbox(army_of(self._rules))


def _may_compile(
    rules: Rules, backend: str, pickers: Sequence[str | MovePicker], needs_mailbox: bool
) -> bool:
    """Whether the compiled path is open to a job. If it is demanded and is not, says why."""
    if backend not in BACKENDS:
        raise OptionError(f"no backend {quote(backend)}; {suggest(str(backend), BACKENDS)}")
    if backend == "python":
        return False
    reason = obstacle(army_of(rules), needs_mailbox)
    if not reason and not all(is_uniform(rules, picker) for picker in pickers):
        names = (getattr(p, "name", p) for p in pickers if not is_uniform(rules, p))
        reason = f"takes only a uniform picker, not {quote(next(names))}"
    if not reason and not _is_installed():
        reason = 'needs numba: install the [fast] extra, as in pip install ".[fast]"'
    if reason and backend == "compiled":
        raise OptionError(f"the compiled backend {reason}")
    return not reason


def function_generators(rules: Rules) -> list[str]:
    """The selected generators that are functions, and so are not on the tables."""
    return [
        movement.name for movement in army_of(rules).movements.selected.values() if movement.ask
    ]


def _load_kernel(backend: str) -> bool:
    """Import numba, which takes a while. A broken one is an error only if it was demanded."""
    try:
        import_module("anymove.kernel.jit")
    except (ImportError, OSError) as error:
        problem = f"the compiled backend cannot load numba, of the [fast] extra ({describe(error)})"
        if backend == "compiled":
            raise OptionError(problem) from None
        warnings.warn(problem, AnymoveWarning, stacklevel=2)
        return False
    return True


def _is_installed() -> bool:
    try:
        return find_spec("numba") is not None
    except (ImportError, ValueError):
        return False
