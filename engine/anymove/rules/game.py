"""Playing one game to its end."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from anymove.board.limits import MAX_COUNT
from anymove.board.outcome import DRAW, Outcome
from anymove.board.rng import Rng
from anymove.pieces.roles import FIFTY_MOVES
from anymove.rules.move_list import Moves
from anymove.rules.moves.spelling import move_of
from anymove.rules.referee.endings import claimable_draw
from anymove.rules.referee.referee import referee_of
from anymove.rules.san import san_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, random_step

MAX_PLIES = Outcome("*", "max-plies")
# Where captured men come back and no king can be mated, nothing else may ever end a game.
LONGEST_GAME = 20_000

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


def limit_of(state: State, options: GameOptions) -> tuple[int, Outcome]:
    """After how many plies a game is cut short, and with what outcome."""
    must_end = referee_of(state).is_plain and state.army.roles.move_rule == FIFTY_MOVES
    if options.max_plies == MAX_COUNT and not must_end:
        return LONGEST_GAME, Outcome(DRAW, "endless")
    return options.max_plies, MAX_PLIES


def play_out(state: State, seed: int, options: GameOptions, choose: Choose | None) -> Played:
    """With no `choose`, every move is equally likely, and no move but the chosen one is built."""
    notation, claim_draws, _ = options
    rng = Rng(seed)
    below = rng.below
    moves: list[Any] = []
    plies = 0
    max_plies, cut = limit_of(state, options)
    legal_targets, advance, judge = referee_of(state)[:3]
    targets = legal_targets(state)
    while not (outcome := judge(state, targets)):
        if claim_draws and (claim := claimable_draw(state)):
            return Played(Outcome(DRAW, claim), plies, moves)
        if plies == max_plies:
            return Played(cut, plies, moves)
        step = choose(Moves(state, targets), rng) if choose else random_step(state, targets, below)
        index, destination, promotion = step
        after = advance(state, index, destination, promotion)
        replies = legal_targets(after)
        if notation == "san":
            moves.append(san_of(state, targets, step, after, replies))
        elif notation:
            move = move_of(state, targets, step, state.chess960)
            moves.append(str(move) if notation == "uci" else move)
        state, targets = after, replies
        plies += 1
    return Played(outcome, plies, moves)
