"""How a game ends, and the draws that a player may claim."""

from typing import NamedTuple

from anymove.board.bitboard import DARK_SQUARES, bitboard_of
from anymove.rules.attacks import checkers
from anymove.rules.probe import moves_as_own
from anymove.rules.state import State, repetition_key

DRAW = "1/2-1/2"
LOSS_FOR = ("0-1", "1-0")
FIFTY_MOVES = 100
SEVENTYFIVE_MOVES = 150


class Outcome(NamedTuple):
    """A result as PGN spells it, and the rule that brought it about.

    >>> from anymove import load_rules
    >>> load_rules().position("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1").outcome()
    Outcome(result='1/2-1/2', termination='stalemate')
    """

    result: str
    termination: str


def judge(state: State, has_moves: bool) -> Outcome | None:
    """The endings that need no claim, in order of precedence."""
    if not has_moves:
        if state.king is None:
            return Outcome(LOSS_FOR[state.turn], "no-moves")
        if checkers(state):
            return Outcome(LOSS_FOR[state.turn], "checkmate")
    if not state.placement & state.army.mating_men and _is_insufficient(state):
        return Outcome(DRAW, "insufficient-material")
    if not has_moves:
        return Outcome(DRAW, "stalemate")
    if state.halfmove_clock >= SEVENTYFIVE_MOVES:
        return Outcome(DRAW, "seventyfive-moves")
    if len(state.seen) >= 8 and state.seen.count(repetition_key(state)) >= 4:
        return Outcome(DRAW, "fivefold-repetition")
    return None


def claimable_draw(state: State) -> str | None:
    """The claim open in a game that has not ended."""
    if state.halfmove_clock >= FIFTY_MOVES:
        return "fifty-moves"
    if state.seen.count(repetition_key(state)) >= 2:
        return "threefold-repetition"
    return None


def _is_insufficient(state: State) -> bool:
    """Judge a board that holds only kings and men that the variant calls too weak."""
    if state.king is None:
        return False
    army = state.army
    variant = army.variant
    count = len(state.ours) + len(state.theirs) - 2
    if not count:
        return True
    men = [man for man in state.ours + state.theirs if man.piece.letter != army.royal]
    letters = {man.piece.letter for man in men}
    if not (count == 1 and letters.issubset(variant.cannot_mate_alone)):
        if not letters.issubset(variant.colorbound):
            return False
        squares = bitboard_of(man.square for man in men)
        if squares & DARK_SQUARES not in (0, squares):
            return False
    # What the variant declares is true of its own pieces only.
    return all(moves_as_own(army, letter) for letter in [state.king.piece.letter, *letters])
