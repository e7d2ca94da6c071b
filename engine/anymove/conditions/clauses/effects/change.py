"""Men that change as they move: into another kind, or to the other side."""

import re
from collections import Counter
from dataclasses import field
from functools import cached_property, reduce
from itertools import pairwise, product
from operator import or_
from typing import Literal

from anymove.board.piece import COLORS, LETTER, Piece
from anymove.board.shape.bitboard import squares_of
from anymove.conditions.clause import Clause, Letters, Limits
from anymove.conditions.words import Words, listed
from anymove.pieces.man import Man
from anymove.rules.moves.captures import victims_of_leg
from anymove.rules.moves.castling import castling_pair
from anymove.rules.referee.royals import royal_squares
from anymove.rules.state.state import State, edit, man_at
from anymove.rules.state.steps import Step, Targets

_MOVERS = {"any": "moves", "capture": "captures", "quiet": "moves without capturing"}


class Morph(Clause):
    """A man that moves, and does not promote, becomes the next kind in `order`. It may not move
    while its side has the `most` men of that kind, or the one king that it may have.

    >>> Morph("pnb").sentence()
    'A man that moves changes: pawn to knight and knight to bishop.'
    """

    order: Letters
    most: Limits = field(default_factory=dict)

    def say(self, words: Words) -> str:
        steps = (f"{words.men(old)} to {words.men(new)}" for old, new in self.following.items())
        # A limit that a side's whole army could not pass is not worth telling.
        armies = Counter(man.color for man in words.start.men.values() if man.letter != "k")
        size = max(armies.values(), default=0) + len(words.start.pockets or "")
        limits = words.limits({men: most for men, most in self.most.items() if most < size})
        text = f"A man that moves changes: {listed(steps, 'and')}."
        return f"{text} No move gives a side more than {limits}." if limits else text

    @cached_property
    def following(self) -> dict[str, str]:
        return dict(pairwise(re.findall(LETTER, self.order)))

    def after_move(self, state: State, step: Step, after: State) -> State:
        man = None if step[2] else _moved(state, step, after)
        if man and (letter := self.following.get(man.piece.letter)):
            return _changed(after, man, Piece(man.piece.color, letter))
        return after

    def risks(self, state: State, man: Man) -> tuple[int, int]:
        letter = self.following.get(man.piece.letter)
        if not letter or man.is_royal:
            return -1 if letter else 0, 0
        if letter not in state.army.roles.royal[state.turn]:
            return 0, 0
        left = (state.us | state.them) ^ man.bit
        return 0, reduce(or_, [enemy.attacks.reach(left) for enemy in state.theirs], 0)

    def restrict(self, state: State, targets: Targets) -> Targets:
        count = Counter([man.piece.letter for man in state.ours])
        full = {letter for letter, most in self.most.items() if count[letter] >= most}
        king = state.king.piece.letter if state.king else ""
        if not (full or king):
            return targets
        for index, man in enumerate(state.ours):
            letter = self.following.get(man.piece.letter, man.piece.letter)
            if letter in full or (letter == king and not man.is_king):
                targets[index] = 0
            if ends := targets[index] & man.promotes:
                targets.bar(state, product([index], squares_of(ends), full))
        return targets


class Defect(Clause):
    """A man changes sides after "any" of its moves, a "capture" or a "quiet" move. A king never
    does.

    >>> Defect("capture").sentence()
    'A man that captures changes colour, unless it is a king.'
    """

    after: Literal["any", "capture", "quiet"]

    def say(self, words: Words) -> str:
        return f"A man that {_MOVERS[self.after]} changes colour, unless it is a king."

    def has_stage(self, name: str) -> bool:
        return name in (("after_capture",) if self.after == "capture" else ("after_move", "risks"))

    def after_move(self, state: State, step: Step, after: State) -> State:
        man = _moved(state, step, after)
        if not man or _is_king(state, man):
            return after
        if self.after == "quiet" and victims_of_leg(state, step):
            return after
        return _changed(after, man, Piece(man.piece.color.other, man.piece.letter))

    after_capture = after_move

    def risks(self, state: State, man: Man) -> tuple[int, int]:
        if man.is_royal:
            return 0 if _is_king(state, man) else -1, 0
        enemy, squares = Piece(COLORS[state.turn ^ 1], man.piece.letter), 0
        for royal in squares_of(royal_squares(state, state.turn)):
            squares |= state.army.aim(enemy, royal)
        return squares, 0


def _is_king(state: State, man: Man) -> bool:
    return man.piece.letter in ("k", *state.army.roles.royal)


def _moved(state: State, step: Step, after: State) -> Man | None:
    """The man that a move has brought to its destination, unless it was dropped or castled."""
    is_plain = step[0] < len(state.ours) and not castling_pair(state, step)
    return man_at(after, step[1]) if is_plain else None


def _changed(state: State, man: Man, piece: Piece) -> State:
    return edit(state, man.bit, [state.army.men[piece][man.square]])
