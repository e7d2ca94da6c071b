"""A seed for each game that one process plays."""

from collections.abc import Callable

from anymove.board.rng import derive_seed, fresh_seed
from anymove.uci.options import LARGEST_SPIN


class Seeds:
    """The first game played uses the option itself; each later one derives from the last.

    `answers` counts the engine's moves in this game.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self.restart(0)

    def restart(self, seed: int) -> None:
        self._seed, self._in_use, self.answers = seed, False, 0

    def new_game(self) -> None:
        if self._in_use:  # Clients may announce one game several times.
            self.restart(derive_seed(self._seed, 0) % LARGEST_SPIN + 1)

    def current(self) -> int:
        if not self._in_use:
            self._seed, self._in_use = self._seed or fresh_seed(), True
            self._report(f"seed {self._seed}")
        return self._seed
