"""What it means to have no move."""

from dataclasses import KW_ONLY

from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, Color
from anymove.conditions.clause import Clause, Ending, Letters, Result, Switch, ended
from anymove.conditions.words import VERBS, Words
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step

# For each side, how many checks by strong men its present run of checks has had.
RUNS = "white-shak", "black-shak"


class NoMove(Clause):
    """The `result` for a side that has no move and is not in check, or with `mated` is in check.

    With `fewer`, it is the result for the side with fewer men, and equal numbers draw.

    >>> NoMove("win", mated=True).sentence()
    'A side that is mated wins.'
    """

    result: Result
    _: KW_ONLY
    mated: Switch = False
    fewer: Switch = False
    ending: Ending = "blocked"
    is_goal = True

    def say(self, words: Words) -> str:
        when = "has no move and is not in check" if words.has_check else "has no move"
        if self.mated and self.result == "loss" and not self.fewer:
            return f"A side wins by checkmating the other's {words.royal}."
        if self.mated:
            when = "is mated"
        elif words.may_pass:  # It takes a man to pass with.
            when = f"has no {words.man} left"
            return "" if words.has_check else f"A side that {when} {VERBS[self.result]}."
        if self.fewer:
            return f"When a side {when}, the one with fewer {words.many} {VERBS[self.result]}."
        verb = words.draws if self.result == "draw" else VERBS[self.result]
        return f"A side that {when} {verb}."

    def reason(self, words: Words, ending: str, winner: Color | None) -> str | None:
        if ending != self.ending or ending != "blocked" or self.mated:
            return None
        if winner is None:
            return "no move being left"
        if words.may_pass:
            who = "the other side having" if self.result == "loss" else "having"
            return f"{who} no {words.man} left"
        if self.fewer:
            return f"having {'fewer' if self.result == 'win' else 'more'} {words.many} at the end"
        return {"win": "having no move", "loss": "leaving the other side no move"}.get(self.result)

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        if any(targets) or bool(referee_of(state).checkers(state)) != self.mated:
            return None
        if self.fewer and len(state.ours) == len(state.theirs):
            return Outcome.draw(self.ending)
        is_ahead = self.fewer and len(state.ours) > len(state.theirs)
        return ended(self.result, state.turn ^ 1 if is_ahead else state.turn, self.ending)


class StrongMate(Clause):
    """Mate only draws unless one of `men` gave a check in the run that ends in it, as in shatar.

    A mate by the men of `losing` alone loses.

    >>> StrongMate("rq", "").sentence()
    'Mate only draws unless some rook or queen gave one of the checks in the run that ends in it.'
    """

    men: Letters
    losing: Letters
    is_single = is_goal = True

    def say(self, words: Words) -> str:
        text = f"Mate only draws unless some {words.men(self.men)} gave one of the checks in the "
        text += "run that ends in it."
        if self.losing:
            text += f" Mating with only the {words.men(self.losing)} loses."
        return text

    def data(self) -> dict[str, object]:
        return {"clocks": dict.fromkeys(RUNS, 0)}

    def tally(self, state: State, step: Step, after: State) -> State:
        tallies, run = state.army.tallies, RUNS[state.turn]
        checking = sum(man.bit for man in referee_of(after).checkers(after))
        strong = (checking & self.squares(after, state.turn)).bit_count()
        change = strong if checking else -tallies.read(after.placement, run)
        after.placement = tallies.add(after.placement, run, change)
        return after

    def outcome(self, state: State, targets: list[int]) -> Outcome | None:
        if any(targets) or not (checkers := referee_of(state).checkers(state)):
            return None
        army, other = state.army, COLORS[state.turn].other
        if all(man.piece in army.pieces(self.losing, other) for man in checkers):
            return ended("win", state.turn, "mate-by-knight")
        is_strong = army.tallies.read(state.placement, RUNS[other])
        return None if is_strong else Outcome.draw("weak-mate")
