"""Promotions that are open only at times."""

from dataclasses import field

from anymove.board.piece import promoted_letter
from anymove.board.shape.bitboard import BIT
from anymove.conditions.clause import Clause, Limits, Switch
from anymove.conditions.words import Words
from anymove.pieces.man import Choices
from anymove.rules.state.state import State


class PromotionLimit(Clause):
    """No promotion gives a side more men of a kind than `most` has for its letters. With `lost`,
    that is as many as it starts with. With `by_capture`, only a capture turns a man over.

    >>> PromotionLimit({"q": 1}).sentence()
    'No promotion gives a side more than 1 queen.'
    """

    most: Limits = field(default_factory=dict)
    lost: Switch = False
    by_capture: Switch = False

    def say(self, words: Words) -> str:
        limits = words.limits(self.most)
        sentences = {
            f"No promotion gives a side more than {limits}.": bool(limits),
            "A man is promoted only to one that its side has lost.": self.lost,
            "A man turns over only as it captures.": self.by_capture,
        }
        return " ".join(text for text, holds in sentences.items() if holds)

    def promotes(self, state: State, index: int, destination: int, usual: Choices) -> Choices:
        """A man that is to turn over, and cannot, stays as it is."""
        man, roles = state.ours[index], state.army.roles
        left = [to for to in usual if not to or self._is_open(state, index, destination, to)]
        if not left and roles.promoting[man.piece].leaving:
            return (None,) if BIT[destination] & roles.stands.get(man.piece, -1) else ()
        return tuple(left)

    def _is_open(self, state: State, index: int, destination: int, choice: str) -> bool:
        if self.by_capture and not choice.isalpha() and not BIT[destination] & state.them:
            return False
        army = state.army
        piece = state.ours[index].piece
        piece = piece._replace(letter=promoted_letter(piece.letter, choice))
        limits = [pair for pair in self.most.items() if piece in army.pieces(pair[0], state.turn)]
        if self.lost:
            limits.append((piece.letter, [*self.setting.start.men.values()].count(piece)))
        count = army.squares_with
        return all(count(state.placement, men, state.turn).bit_count() < n for men, n in limits)
