"""Kings that may not see each other along a rank or a file."""

from anymove.board.outcome import Outcome
from anymove.board.piece import ROYAL
from anymove.board.shape.bitboard import BIT, FILES, RANKS
from anymove.board.shape.lines import STRAIGHT, lines_of
from anymove.board.shape.square import FILE_OF, RANK_OF
from anymove.conditions.clause import Clause, Switch
from anymove.conditions.clauses.moves.passing import PASSES
from anymove.conditions.words import Words
from anymove.rules.moves.castling import at_stage, castling_pair
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, Targets, narrowed, steps


class Facing(Clause, kw_only=True):
    """No move may leave the kings facing each other. With `bikjang` one may, and the other side
    must then part them, or use its `Pass`, even in check, and so draw.

    >>> Facing().sentence()
    'The kings may not face each other along an open line.'
    """

    bikjang: Switch = False

    def say(self, words: Words) -> str:
        kings = f"{words.men(ROYAL)}s"
        if not self.bikjang:
            return f"The {kings} may not face each other along an open line."
        return (
            f"When the {kings} face each other along an open line, the side to move must part them "
            f"or pass, even in check, and that pass {words.draws}."
        )

    def data(self) -> dict[str, object]:
        return {"clocks": {PASSES: 0}} if self.bikjang else {}

    def has_stage(self, name: str) -> bool:
        if self.bikjang:
            return name in ("restrict", "gives_check", "outcome")
        return name in ("restrict", "flaw")

    def flaw(self, state: State) -> str | None:
        return "the kings face each other along an open line" if _screens(state) == 0 else None

    def restrict(self, state: State, targets: Targets) -> Targets:
        screens, referee = _screens(state), referee_of(state)
        if self.bikjang and screens != 0:
            return targets
        suspects = narrowed(targets, targets)
        is_unusual = state.en_passant or state.castling or referee.has_effects
        if screens != 0 and not (is_unusual or state.army.board.joins_edges):
            # Only a lone screen, or a king that steps in line with the other, can bring it about.
            origins = screens if screens and screens.bit_count() == 1 else 0
            square = state.their_king.square if state.their_king else 0
            lines = FILES[FILE_OF[square]] | RANKS[RANK_OF[square]]
            suspects[:] = [0] * len(state.ours)
            for index, man in enumerate(state.ours):
                if man.bit & origins:
                    suspects[index] = targets[index]
                elif man.is_king:
                    suspects[index] = targets[index] & lines
        targets.bar(state, [step for step in steps(state, suspects) if self._faces(state, step)])
        return targets

    def _faces(self, state: State, step: Step) -> bool:
        afters = [referee_of(state).make(state, *step)]
        if pair := castling_pair(state, step):
            plan = state.army.castlings.plan(*pair)
            afters += [at_stage(state, state.ours[step[0]], plan, each) for each in plan.stages]
        return any(_screens(after) == 0 and not self._is_drawn(after) for after in afters)

    def _is_drawn(self, state: State) -> bool:
        has_passed = self.bikjang and state.army.tallies.read(state.placement, PASSES)
        return bool(has_passed) and _screens(state) == 0

    def gives_check(self, state: State, attacker: int, royal: int) -> bool:
        return not self._is_drawn(state)

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        return Outcome.draw("bikjang") if self._is_drawn(state) else None


def _screens(state: State) -> int | None:
    if state.king and state.their_king:
        return screens_between(state, state.king.square, state.their_king.square)
    return None


def screens_between(state: State, one: int, other: int) -> int | None:
    """The men between two squares, or None if those are not on one rank or file.

    Where the edges join, it is those on the way round that has fewer.
    """
    screens = [
        sum(line[: line.index(BIT[other])]) & (state.us | state.them)
        for line in lines_of(state.army.board, STRAIGHT)[one]
        if BIT[other] in line
    ]
    return min(screens, key=int.bit_count, default=None)
