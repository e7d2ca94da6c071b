"""What a repeated position means."""

from dataclasses import KW_ONLY
from typing import Literal

from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, Color
from anymove.conditions.clause import Clause, Letters, Men, Number, Switch, ended
from anymove.conditions.clauses.draws.chase import chased
from anymove.conditions.words import VERBS, Words, listed
from anymove.rules.referee.endings import cycle, past, perpetual_checkers, repetitions
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State, placement_in


class Repetition(Clause):
    """A position that has stood so many `times` has `result` for the side to move, or wins for
    "white" or "black". With `checks`, a side that has checked all the while loses. So does one
    that has chased a man: `chases` has the letters that can, strongest first, as in "r nc ab".

    >>> Repetition(4, checks=True).sentence()
    'When a position has stood 4 times, the game is drawn, but checking all the while loses.'
    """

    times: Number
    result: Literal["win", "loss", "draw", "white", "black"] = "draw"
    _: KW_ONLY
    checks: Switch = False
    chases: Letters = ""

    def say(self, words: Words) -> str:
        ending = f"{words.side(self.result == 'black')} wins"
        if self.result in VERBS:
            ending = f"the side to move {VERBS[self.result]}"
        text = f"When a position has stood {self.times} times, "
        text += f"the game {words.is_drawn}" if self.result == "draw" else ending
        faults = {"checking": self.checks, "chasing one man": self.chases}
        banned = listed(fault for fault, is_banned in faults.items() if is_banned)
        return f"{text}, but {banned} all the while loses." if banned else f"{text}."

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        """So that a `Tiebreak` does not take the credit."""
        return ending if ending == "repetition" and self.result != "draw" else None

    def data(self) -> dict[str, object]:
        return {"repetition": False}

    @property
    def keeps_material(self) -> bool:
        return self.result == "draw"

    def verdict(self, state: State, targets: list[int]) -> Outcome | None:
        if repetitions(state) < max(self.times, 2):
            return None
        guilty, ending = perpetual_checkers(state) if self.checks else [], "perpetual-check"
        if self.chases and not guilty:
            guilty, ending = self._chasers(state), "perpetual-chase"
        if guilty:
            return Outcome.draw("repetition") if guilty[1:] else ended("loss", guilty[0], ending)
        if self.result == "white" or self.result == "black":
            return ended("win", self.result == "black", "repetition")
        return ended(self.result, state.turn, "repetition")

    def _chasers(self, state: State) -> list[Color]:
        """The move that first led to this position counts too."""
        plies = cycle(state)
        states, guilty = past(state, plies + 1), []
        for latest in 0, 1:
            prey = -1
            for back in range(latest, min(plies + 1, len(states) - 1), 2):
                prey &= chased(states[back + 1], states[back], self.chases.split())
                if not prey:
                    break
                if back + 2 < len(states):  # Follow the prey back through its own move.
                    origin, destination = _move(states[back + 2], states[back + 1])
                    prey = prey ^ destination | origin if prey & destination else prey
            if prey:
                guilty.append(COLORS[states[latest].turn].other)
        return guilty


class Shuttle(Clause):
    """A side loses when one of its `men` goes to a square for the third time by moving to and fro,
    with no capture and no check in between. A pass before the last move does not interrupt that.

    >>> Shuttle("r").sentence()
    'A side loses when its rook, moving to and fro, comes to a square for the third time.'
    """

    men: Men

    def say(self, words: Words) -> str:
        men = words.men(self.men)
        return (
            f"A side loses when its {men}, moving to and fro, comes to a square for the third time."
        )

    def verdict(self, state: State, targets: list[int]) -> Outcome | None:
        # Nearly always, the man has not just gone back to where it was.
        keys, own = state.seen, self.men_of(state.turn ^ 1)
        earlier = (
            state.army.squares_with(placement_in(k), own, state.turn ^ 1) for k in keys[-3:-1]
        )
        if state.halfmove_clock < 8 or self.squares(state, state.turn ^ 1) not in earlier:
            return None
        states = past(state, 11)
        turns = [
            (before, _move(before, after))
            for after, before in zip(states[::2], states[1::2], strict=False)
        ]
        skipped = [turns.pop(1)] if len(turns) > 1 and not any(turns[1][1]) else []
        if len(turns) < 5 or state.halfmove_clock < 8 + 2 * len(skipped):
            return None
        moves = [move for _, move in turns[:5]]
        there, back = moves[0], moves[0][::-1]
        is_shuttle = moves[:4] == [there, back] * 2 and moves[4][1] == there[1]
        is_shuttle = is_shuttle and bool(there[1] & self.squares(state, state.turn ^ 1))
        has_captured = len(turns[4][0].theirs) > len(state.ours)
        is_forced = any(referee_of(state).checkers(before) for before, _ in turns[:5] + skipped)
        if is_shuttle and not (has_captured or is_forced):
            return ended("win", state.turn, "move-repetition")
        return None


def _move(before: State, after: State) -> tuple[int, int]:
    """The bits of its origin and its destination, which are 0 for a pass."""
    return before.us & ~after.them, after.them & ~before.us
