"""Other ways to gain and lose the right to castle, and castling as a way to win."""

from typing import Annotated, Literal

from anymove.board.outcome import Outcome
from anymove.board.piece import Color
from anymove.board.shape.bitboard import BELOW, BIT
from anymove.conditions.clause import Clause, Switch, ended
from anymove.conditions.contracts import matches
from anymove.conditions.words import Words, listed
from anymove.rules.moves.castling import castler, castling_pair, rights_on
from anymove.rules.referee.endings import has_empty_pockets
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step

_CASTLED = "has-castled"


class CastlingRights(Clause, kw_only=True):
    """With `dropped`, a king and a rook that are dropped at home may castle: "at-once", or "later",
    when the pockets are empty. With `opposite`, the sides may not castle on the same wing.

    >>> CastlingRights(opposite=True).sentence()
    'A side may not castle on the wing where the other has.'
    """

    dropped: Literal["", "at-once", "later"] = ""
    opposite: Switch = False
    keeps_material = True

    def say(self, words: Words) -> str:
        dropped = "A king and a rook that are dropped on their usual squares may castle."
        opposite = "A side may not castle on the wing where the other has."
        return f"{dropped if self.dropped else ''} {opposite if self.opposite else ''}".strip()

    def mark(self, state: State, step: Step, after: State) -> State:
        usual = state.army.castlings.usual
        if self.opposite and (right := _right_used(state, step)):
            after.castling &= ~_rooks_of(state, right.swapcase())
        if step[0] >= len(state.ours) and state.army.roles.castling:
            is_due = self.dropped == "later" and has_empty_pockets(after)
            for pair in usual.values():
                if is_due or (self.dropped == "at-once" and step[1] in pair):
                    after.castling |= rights_on(after, BIT[pair[1]])
        return after


class CastlingGoal(Clause):
    """A side wins by using one of its `rights`, spelt as in a FEN, and loses with the last of them.

    >>> CastlingGoal("Kk").sentence()
    'A side wins by castling kingside, and loses once it never can.'
    """

    rights: Annotated[str, matches("[KQkq]+"), "some of KQkq"]
    is_goal = True

    def say(self, words: Words) -> str:
        def wings(color: Color) -> str:
            names = zip("kq" if color else "KQ", ("kingside", "queenside"), strict=True)
            return listed(name for right, name in names if right in self.rights) or "neither way"

        return f"A side wins by castling {words.by_side(wings)}, and loses once it never can."

    def data(self) -> dict[str, object]:
        return {"clocks": {_CASTLED: 0}}

    def tally(self, state: State, step: Step, after: State) -> State:
        if (right := _right_used(state, step)) and right in self.rights:
            after.placement = state.army.tallies.add(after.placement, _CASTLED, 1)
        return after

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        if state.army.tallies.read(state.placement, _CASTLED):
            return ended("loss", state.turn, "castled")
        for color in state.turn ^ 1, state.turn:
            own = [_rooks_of(state, right) for right in self.rights if right.islower() == color]
            if own and not any(own):
                return ended("loss", color, "castling-lost")
        return None


def _rooks_of(state: State, right: str) -> int:
    """The rook that holds a right such as "Q", wherever it starts."""
    if not (king := castler(state, color := right.islower())):
        return 0
    rooks = state.castling & state.army.castlings.ranks[color]
    return rooks & (BELOW[king.square] if right in "Qq" else ~BELOW[king.square])


def _right_used(state: State, step: Step) -> str:
    """Such as "Q", or "" if a move does not castle."""
    if not (pair := castling_pair(state, step)):
        return ""
    side = "k" if pair[1] > pair[0] else "q"
    return side if state.turn else side.upper()
