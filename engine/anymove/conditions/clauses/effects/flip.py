"""Men that change sides when an enemy lands near them."""

from typing import Literal

from anymove.board.piece import COLORS, Piece
from anymove.board.shape.bitboard import BIT
from anymove.board.shape.board import Board
from anymove.board.shape.lines import EVERY_WAY, lines_of, neighbours_of
from anymove.conditions.clause import Clause
from anymove.conditions.words import Words, one
from anymove.rules.referee.royals import royal_squares
from anymove.rules.state.state import State, edit
from anymove.rules.state.steps import Step

_SENTENCES = {
    "enclosed": "The enemies that {man} encloses as it lands change sides.",
    "beside": "The enemies beside which {man} lands change sides.",
    "backed": "The enemies beside which {man} lands change sides, unless it is dropped with no "
    "friend beside it.",
}


class Flip(Clause):
    """The enemies that are "enclosed" by a man that lands, or "beside" it, change sides. "backed"
    is as "beside", but a drop needs a friend beside it too. A royal man never changes.

    >>> Flip("beside").sentence()
    'The enemies beside which a man lands change sides.'
    """

    which: Literal["enclosed", "beside", "backed"]

    def say(self, words: Words) -> str:
        return _SENTENCES[self.which].format(man=one(words.man))

    def after_move(self, state: State, step: Step, after: State) -> State:
        army, square, is_drop = state.army, step[1], step[0] >= len(state.ours)
        turned = neighbours_of(army.board)[square]
        if BIT[square] & state.us or (self.which == "backed" and is_drop and not turned & state.us):
            return after
        if self.which == "enclosed":
            turned = enclosed(army.board, square, state.us, after.us)
        turned &= ~royal_squares(after, after.turn)
        men = [man for man in after.ours if man.bit & turned]
        placed = [army.men[Piece(COLORS[state.turn], m.piece.letter)][m.square] for m in men]
        flipped = edit(after, sum(man.bit for man in men), placed)
        flipped.placement |= army.tallies.promoted(after.placement) << army.tallies.first
        return flipped


def enclosed(board: Board, square: int, us: int, them: int) -> int:
    """The enemies in unbroken lines between a square and a man of ours."""
    found = 0
    for line in lines_of(board, EVERY_WAY)[square]:
        if not (line and line[0] & them):
            continue
        run = 0
        for bit in line:
            if not bit & them:
                found |= run if bit & us else 0
                break
            run |= bit
    return found
