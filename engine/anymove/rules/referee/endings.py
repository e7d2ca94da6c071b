"""How a game ends, and the draws that a player may claim."""

from anymove.board.bitboard import DARK_SQUARES, bitboard_of
from anymove.board.outcome import DRAW, LOSS_FOR, Outcome
from anymove.rules.moves.probe import is_known_material
from anymove.rules.referee.referee import ConditionCalls, referee_of
from anymove.rules.state.state import State, repetition_key
from anymove.rules.state.steps import Targets

FIFTY_MOVES = 100
SEVENTYFIVE_MOVES = 150


def judge(state: State, targets: list[int]) -> Outcome | None:
    """The endings that need no claim, where no condition has a say in them."""
    has_moves = any(targets)
    is_dead = not state.placement & state.army.mating_men and is_insufficient(state)
    if (
        has_moves
        and not is_dead
        and state.halfmove_clock < SEVENTYFIVE_MOVES
        and len(state.seen) < 8
    ):
        return None  # As in most positions, which are spared another call.
    return ending(state, has_moves, is_dead)


def judge_with(calls: ConditionCalls, state: State, targets: list[int]) -> Outcome | None:
    if type(targets) is Targets and targets.outcome:
        return targets.outcome
    tests = [is_insufficient] if calls.insufficient is None else calls.insufficient
    is_dead, has_moves = bool(tests) and all(test(state) for test in tests), any(targets)
    return ending(state, has_moves, is_dead)


def ending(state: State, has_moves: bool, is_dead: bool) -> Outcome | None:
    """The endings in order of precedence."""
    if not has_moves and referee_of(state).checkers(state):
        return Outcome(LOSS_FOR[state.turn], "checkmate")
    if not has_moves and state.army.variant.royal is None:
        return Outcome(LOSS_FOR[state.turn], "no-moves")
    if is_dead:
        return Outcome(DRAW, "insufficient-material")
    if not has_moves:
        return Outcome(DRAW, "stalemate")
    if state.halfmove_clock >= SEVENTYFIVE_MOVES and state.army.roles.move_rule:
        return Outcome(DRAW, "seventyfive-moves")
    if len(state.seen) >= 8 and state.seen.count(repetition_key(state)) >= 4:
        return Outcome(DRAW, "fivefold-repetition")
    return None


def claimable_draw(state: State) -> str | None:
    """The claim open in a game that has not ended."""
    if state.halfmove_clock >= FIFTY_MOVES and state.army.roles.move_rule:
        return "fifty-moves"
    if state.seen.count(repetition_key(state)) >= 2:
        return "threefold-repetition"
    return None


def has_bare_kings(state: State) -> bool:
    is_pair = len(state.ours) == len(state.theirs) == 1
    return is_pair and state.ours[0].is_royal and state.theirs[0].is_royal


def has_empty_pockets(state: State) -> bool:
    return not state.placement & sum(state.army.tallies.pocket_masks)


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
    return not men or is_known_material(state)
