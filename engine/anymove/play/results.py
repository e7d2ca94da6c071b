"""How random games from one position end."""

from collections.abc import Callable
from functools import lru_cache, partial
from threading import get_ident

from anymove.board.limits import COUNT
from anymove.board.outcome import DRAW, LOSS_FOR
from anymove.board.rng import derive_seed
from anymove.play.backend import Switch
from anymove.play.batches.batch import plan_batch
from anymove.play.games import PLIES_A_GAME, Request
from anymove.rules.game import MAX_PLIES, GameOptions, Played, play_out
from anymove.rules.internals import state_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.rules.state.state import State


def random_results(
    position: Position,
    count: int,
    *,
    seed: int | None = None,
    claim_draws: bool = False,
    max_plies: int | None = None,
    backend: str = "auto",
) -> dict[str, int]:
    """How many of `count` random games from a position end in each result. Its past counts.

    They are the games of `random_games`. Those that `max_plies` cuts short are under "*".

    >>> from anymove import load_rules
    >>> random_results(load_rules().position("k7/8/8/8/8/8/1q6/K7 w - -"), 10)
    {'1-0': 0, '0-1': 0, '1/2-1/2': 10, '*': 0}
    """
    options = Request(claim_draws=claim_draws, max_plies=max_plies).game_options
    batch = plan_batch(COUNT.read(count, "count"), seed, 0, 1)
    play, start = (
        _players(position.rules, backend, get_ident()).for_games(count),
        state_of(position),
    )
    results = dict.fromkeys([LOSS_FOR[1], LOSS_FOR[0], DRAW, MAX_PLIES.result], 0)
    for index in batch.indexes:
        own_seed = derive_seed(derive_seed(batch.seed, index), 0)
        results[play(start, own_seed, options).outcome.result] += 1
    return results


class _Players:
    """A caller makes many small calls, so the kernel takes over once they add up to enough."""

    def __init__(self, rules: Rules, backend: str, thread: int) -> None:
        """Each thread has its own, since a kernel plays in its own memory."""
        self._switch, self._games = Switch(rules, backend, needs_mailbox=True), 0
        self._play: Callable[[State, int, GameOptions], Played] = partial(play_out, choose=None)

    def for_games(self, count: int) -> Callable[[State, int, GameOptions], Played]:
        self._games += count
        if self._switch.is_due(self._games * PLIES_A_GAME):
            self._play = self._switch.mailbox().play_out
        return self._play


_players = lru_cache(maxsize=16)(_Players)
