"""How a game ends, and the draws that a player may claim."""

from collections.abc import Callable

from anymove.board.outcome import DRAW, LOSS_FOR, Outcome
from anymove.board.piece import COLORS, Color
from anymove.board.shape.bitboard import DARK_SQUARES, bitboard_of
from anymove.pieces.roles import FIFTY_MOVES, SEVENTYFIVE_MOVES
from anymove.rules.moves.probe import are_kings_alike, is_known_material
from anymove.rules.referee.referee import ConditionCalls, referee_of
from anymove.rules.state.packed import state_at
from anymove.rules.state.state import State, placement_in, repetition_key
from anymove.rules.state.steps import Targets


def judge(state: State, targets: list[int]) -> Outcome | None:
    """The endings that need no claim, where no condition has a say in them."""
    has_moves = any(targets)
    is_drawn = not state.placement & state.army.mating_men and is_insufficient(state)
    if (
        has_moves
        and not is_drawn
        and state.halfmove_clock < SEVENTYFIVE_MOVES
        and (len(state.seen) < 8 or repetition_key(state) not in state.seen)
    ):
        return None  # As in most positions, which are spared another call.
    return _ending(state, has_moves, is_drawn) or _long_game(state)


def end_game(
    calls: ConditionCalls, listed: Callable[[State], list[int]], state: State
) -> list[int]:
    """The `listed` moves. But after a condition's `outcome`, no move is legal."""
    targets = listed(state)
    for test in calls.outcome:
        if outcome := test(state, targets):
            ended = Targets([0] * len(state.ours))
            ended.had_moves, ended.outcome = any(targets), _decided(calls, state, outcome)
            return ended
    return targets


def judge_with(calls: ConditionCalls, state: State, targets: list[int]) -> Outcome | None:
    if type(targets) is Targets and targets.outcome:
        return targets.outcome
    is_drawn, has_moves = is_dead(state), any(targets)
    outcome = _ending(state, has_moves, is_drawn) if is_drawn or not has_moves else None
    for verdict in calls.verdict:
        outcome = outcome or verdict(state, targets)
    if not outcome and (state.halfmove_clock >= SEVENTYFIVE_MOVES or len(state.seen) >= 8):
        outcome = _long_game(state)
    return outcome and _decided(calls, state, outcome)


def _decided(calls: ConditionCalls, state: State, outcome: Outcome) -> Outcome:
    for tiebreak in calls.tiebreak:
        if outcome.result == DRAW:
            outcome = tiebreak(state, outcome)
    return outcome


def is_dead(state: State) -> bool:
    """Whether the material is a draw."""
    tests = referee_of(state).calls.insufficient
    for test in (is_insufficient,) if tests is None else tests:
        if not test(state):
            return False
    return tests is None or bool(tests)


def _ending(state: State, has_moves: bool, is_drawn: bool) -> Outcome | None:
    """In order of precedence."""
    if not has_moves and referee_of(state).checkers(state):
        return Outcome(LOSS_FOR[state.turn], "checkmate")
    if not has_moves and state.army.variant.royal is None:
        return Outcome(LOSS_FOR[state.turn], "no-moves")
    if is_drawn:
        return Outcome(DRAW, "insufficient-material")
    return None if has_moves else Outcome(DRAW, "stalemate")


def _long_game(state: State) -> Outcome | None:
    roles = state.army.roles
    if state.halfmove_clock >= SEVENTYFIVE_MOVES and state.halfmove_clock >= roles.move_rule > 0:
        is_longer = roles.move_rule > SEVENTYFIVE_MOVES
        return Outcome(DRAW, "move-rule" if is_longer else "seventyfive-moves")
    if len(state.seen) >= 8 and roles.repetition and repetitions(state) >= 5:
        return Outcome(DRAW, "fivefold-repetition")
    return None


def claimable_draw(state: State) -> str | None:
    """The claim open in a game that has not ended."""
    roles = state.army.roles
    if state.halfmove_clock >= roles.move_rule > 0:
        return "fifty-moves" if roles.move_rule == FIFTY_MOVES else "move-rule"
    return "threefold-repetition" if roles.repetition and repetitions(state) >= 3 else None


def repetitions(state: State) -> int:
    return state.seen.count(repetition_key(state)) + 1


def past(state: State, plies: int) -> list[State]:
    """This state and the men of those up to `plies` before it, as far as known, latest first."""
    states = [state]
    for back in range(1, plies + 1):
        keys = state.their_seen if back & 1 else state.seen
        if len(keys) < (turns := (back + 1) // 2):
            break
        placement = placement_in(keys[-turns]) & state.army.tallies.repeating
        states.append(state_at(state.army, placement, state.ply - back))
    return states


def cycle(state: State) -> int:
    """The plies since this position first stood."""
    key = repetition_key(state)
    return 2 * (len(state.seen) - state.seen.index(key)) if key in state.seen else 0


def perpetual_checkers(state: State) -> list[Color]:
    """The sides that have checked with every move since this position first stood."""
    states, is_check = past(state, cycle(state))[:-1], referee_of(state).checkers
    turns = (states[first::2] for first in range(min(len(states), 2)))
    return [COLORS[each[0].turn].other for each in turns if all(map(is_check, each))]


def has_bare_kings(state: State) -> bool:
    """Kings that move alike cannot check each other."""
    if not (len(state.ours) == len(state.theirs) == 1 and has_empty_pockets(state)):
        return False
    return state.ours[0].is_royal and state.theirs[0].is_royal and are_kings_alike(state)


def has_empty_pockets(state: State) -> bool:
    white, black = state.army.tallies.pocket_masks
    return not (state.placement & white or state.placement & black)


def is_insufficient(state: State) -> bool:
    """Whether the board holds only two kings and men that the variant calls too weak."""
    if state.placement & state.army.mating_men or not has_empty_pockets(state):
        return False
    variant, everyone = state.army.variant, state.ours + state.theirs
    men = [man for man in everyone if man.piece.letter != variant.royal]
    if len(everyone) - len(men) != 2:
        return False
    letters = {man.piece.letter for man in men}
    if not (len(men) == 1 and letters.issubset(variant.cannot_mate_alone)):
        if not letters.issubset(variant.colorbound):
            return False
        squares = bitboard_of(man.square for man in men)
        if squares & DARK_SQUARES not in (0, squares):
            return False
    return is_known_material(state) if men else are_kings_alike(state)
