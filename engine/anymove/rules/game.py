"""Playing one game to its end."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from anymove.board.limits import MAX_COUNT
from anymove.board.rng import Rng
from anymove.rules.attacks import checkers
from anymove.rules.legality import count_moves, legal_targets
from anymove.rules.make_move import advance
from anymove.rules.moves import Moves, Step, move_of, nth_step
from anymove.rules.outcome import DRAW, Outcome, claimable_draw, judge
from anymove.rules.san import san_of
from anymove.rules.state import State

MAX_PLIES = Outcome("*", "max-plies")

Notation = Literal["move", "uci", "san"]
Choose = Callable[[Moves, Rng], Step]


class GameOptions(NamedTuple):
    """How the moves are kept, as `Move`s, as text or not at all, and what ends a game early."""

    notation: Notation | None = None
    claim_draws: bool = False
    max_plies: int = MAX_COUNT


class Played(NamedTuple):
    outcome: Outcome
    plies: int
    moves: list[Any]


def play_out(state: State, seed: int, options: GameOptions, choose: Choose | None) -> Played:
    """With no `choose`, every move is equally likely, and no move but the chosen one is built."""
    notation, claim_draws, max_plies = options
    rng = Rng(seed)
    below = rng.below
    moves: list[Any] = []
    plies = 0
    while True:
        targets = legal_targets(state)
        count = count_moves(state, targets)
        if outcome := judge(state, count > 0):
            break
        if claim_draws and (claim := claimable_draw(state)):
            return Played(Outcome(DRAW, claim), plies, moves)
        if plies == max_plies:
            return Played(MAX_PLIES, plies, moves)
        step = (
            choose(Moves(state, targets), rng) if choose else nth_step(state, targets, below(count))
        )
        index, destination, promotion = step
        after = advance(state, index, destination, promotion)
        if notation == "san":
            moves.append(san_of(state, targets, step) + ("+" if checkers(after) else ""))
        elif notation:
            move = move_of(state, targets, step, state.chess960)
            moves.append(str(move) if notation == "uci" else move)
        state = after
        plies += 1
    return conclude(outcome, plies, moves)


def conclude(outcome: Outcome, plies: int, moves: list[Any]) -> Played:
    """A finished game. In SAN, a last check that was mate gets its own mark."""
    if moves and isinstance(moves[-1], str) and outcome.termination == "checkmate":
        moves[-1] = moves[-1].replace("+", "#")
    return Played(outcome, plies, moves)
