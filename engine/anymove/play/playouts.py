"""The `random_playout` that a batch hands to a position generator."""

from anymove.board.rng import Rng
from anymove.host.random_playout import Playout, random_playout
from anymove.rules.position import Position
from anymove.rules.rules import Rules


class Playouts:
    """Runs in Python, counting the `plies` asked for, until it is told to `compile`."""

    def __init__(self, rules: Rules) -> None:
        self.plies = 0
        self._rules = rules
        self._play: Playout = random_playout

    def __call__(self, position: Position, plies: int, rng: Rng) -> Position | None:
        self.plies += plies
        return self._play(position, plies, rng)

    def compile(self) -> None:
        """Call it between draws: within one, the wait would count against a search's patience."""
        from anymove.kernel.playouts import CompiledPlayouts

        self._play = CompiledPlayouts(self._rules).play
        self._play(self._rules.position(), 1, Rng(0))
