"""Ending a game in which nothing has happened for long, or can happen any more."""

from anymove.board.outcome import Outcome
from anymove.board.shape.bitboard import BIT
from anymove.conditions.clause import Clause, Men, Number, Switch
from anymove.conditions.words import Words
from anymove.rules.moves.captures import victims_of
from anymove.rules.state.legs import promotion_in
from anymove.rules.state.state import State, walls_of
from anymove.rules.state.steps import Step


class MoveRule(Clause):
    """So many `moves` without progress end the game, where the field `move_rule` allows a claim.

    >>> MoveRule(20).sentence()
    'The game is drawn after 20 moves without progress.'
    """

    moves: Number
    is_single = keeps_material = True

    def say(self, words: Words) -> str:
        text = f"The game {words.is_drawn} after {self.moves} moves without progress."
        return text if self.moves else "There is no fifty-move rule."

    @property
    def move_rule(self) -> int:
        return self.moves

    def verdict(self, state: State, targets: list[int]) -> Outcome | None:
        return Outcome.draw("move-rule") if state.halfmove_clock >= 2 * self.moves > 0 else None


class Progress(Clause):
    """The count of the move rule restarts on a capture, a promotion, and a move of one of `men`
    that cannot be taken back. Turning a man over counts too, unless it `turns_back`.

    >>> Progress("").sentence()
    'The fifty-move count restarts only at a capture or a promotion.'
    """

    men: Men
    turns_back: Switch = False
    keeps_material = True

    def say(self, words: Words) -> str:
        text = "The fifty-move count restarts only at a capture"
        if (men := words.men(self.men)) == "nothing":
            return f"{text} or a promotion."
        return f"{text}, a promotion, or a move of the {men} with no way back."

    def tally(self, state: State, step: Step, after: State) -> State:
        index, destination, letter = step[0], step[1], promotion_in(step[2])
        if index < len(state.ours) and not victims_of(state, step):
            man = state.ours[index]
            advances = man.bit & self.squares(state, state.turn) & ~BIT[destination] and not any(
                way.quiet and man.square in way.squares for way in man.peers[destination].tracks
            )
            promotes = letter and (letter.isalpha() or not self.turns_back)
            after.halfmove_clock = 0 if advances or promotes else state.halfmove_clock + 1
        return after


class FullBoard(Clause):
    """A board with no empty square is a draw.

    >>> FullBoard().sentence()
    'A full board draws.'
    """

    def say(self, words: Words) -> str:
        return f"A full board {words.draws}."

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        is_full = state.us | state.them | walls_of(state) == state.army.full
        return Outcome.draw("full-board") if is_full else None
