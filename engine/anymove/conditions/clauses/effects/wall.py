"""Walls that a move puts up."""

from dataclasses import KW_ONLY
from typing import Literal

from anymove.board.shape.bitboard import BIT, squares_of
from anymove.board.shape.lines import STRAIGHT, neighbours_of
from anymove.conditions.clause import Clause, Men, Squares, Switch, first_of
from anymove.conditions.words import Words
from anymove.pieces.man import Choices
from anymove.pieces.roles import WALLS
from anymove.rules.moves.attacks import reach
from anymove.rules.referee.making import any_move
from anymove.rules.referee.referee import referee_of
from anymove.rules.referee.royals import royal_squares
from anymove.rules.state.legs import MOVED_WALL, NEW_WALL, WallChoices, split_legs
from anymove.rules.state.state import State, edit, man_at, turned_back, walls_of
from anymove.rules.state.steps import Step, Targets, choices_of, index_at

_NO_LETTER = (None,)
_PLACES = {
    "anywhere": "puts a wall on an empty square",
    "duck": "moves the duck, which blocks every man, to another empty square",
    "arrow": "puts a wall on an empty square that its man could move to next",
    "behind": "puts a wall on the square that its man has left",
    "edge": "puts a wall on an empty square beside the edge or another wall",
}


class Wall(Clause):
    """A last leg puts up a wall: "anywhere", as an "arrow" that the man shoots, "behind" it, or at
    the "edge". A "duck" is one wall that moves. With `instead`, a side moves or builds, not both,
    and in check must move. A `zone` limits where.

    >>> Wall("behind").sentence()
    'After each move, a side puts a wall on the square that its man has left.'
    """

    place: Literal["anywhere", "duck", "arrow", "behind", "edge"]
    zone: Squares = ()
    _: KW_ONLY
    instead: Switch = False
    is_single = True

    def say(self, words: Words) -> str:
        when = "Whenever it does not move, a side" if self.instead else "After each move, a side"
        where = f", on {words.zone(self.zone)}" if self.zone else ""
        return f"{when} {_PLACES[self.place]}{where}."

    def look(self) -> dict[str, object]:
        return {"wall": "duck" if self.place == "duck" else "wall"}

    def data(self) -> dict[str, object]:
        return {"walls": True}

    def builds(self, state: State, targets: Targets) -> Targets:
        """No wall is listed one by one, since a position may have thousands."""
        army, walls = state.army, walls_of(state)
        allowed = (self.zone_of(state.turn) if self.zone else army.full) & ~walls
        if self.place == "edge":
            near = neighbours_of(army.board, STRAIGHT)
            allowed &= sum(BIT[at] for at, ways in near.items() if (ways & ~walls).bit_count() < 4)
        if self.instead and referee_of(state).checkers(state):
            return targets
        if self.instead:
            return self._alone(state, targets, allowed & ~(state.us | state.them))
        letter = MOVED_WALL if self.place == "duck" else NEW_WALL
        choices: dict[tuple[int, int], Choices] = {}
        for index, bitboard in enumerate(targets):
            for to, squares in self._after_plain_moves(state, targets, index, walls):
                if squares := squares & allowed:
                    choices[index, to] = WallChoices(_NO_LETTER, squares, letter)
                else:
                    targets[index] ^= BIT[to]
                bitboard ^= BIT[to]
            for to in squares_of(bitboard) if bitboard else ():
                heads = choices_of(state, targets, index, to)
                ways = ((h, allowed & self._after_any(state, (index, to, h))) for h in heads)
                choices[index, to] = [c for h, at in ways for c in WallChoices([h], at, letter)]
                if not choices[index, to]:
                    targets[index] ^= BIT[to]
        targets.choices = choices
        return targets

    def _alone(self, state: State, targets: Targets, squares: int) -> Targets:
        """It is spelt as a move of the side's first man to its own square."""
        if (first := first_of(state.us)) is not None:
            walls = WallChoices(_NO_LETTER, squares, NEW_WALL)
            targets.offer(state, index_at(state, first), first, walls)
        return targets

    def _after_plain_moves(
        self, state: State, targets: Targets, index: int, walls: int
    ) -> list[tuple[int, int]]:
        """Where the wall may go after each of a man's moves that need not be made to tell."""
        man = state.ours[index] if index < len(state.ours) else None
        if not man or man.ask or man.forms or targets.choices:
            return []
        calls = referee_of(state).calls
        if calls.after_capture or calls.after_move or (man.is_pawn and state.en_passant):
            return []
        others = (state.us | state.them) ^ man.bit
        ends = squares_of(targets[index] & ~(state.us | man.promotes))
        if self.place == "arrow":
            closed = others | walls
            return [(to, man.peers[to].moves.reach_once(closed) & ~others) for to in ends]
        empty = man.bit if self.place == "behind" else ~others
        return [(to, empty & ~BIT[to]) for to in ends]

    def _after_any(self, state: State, step: Step) -> int:
        """The same for any move. As in Fairy-Stockfish, a first leg's effects open no square."""
        index, to, legs = step[0], step[1], split_legs(step[2])[1]
        changed = referee_of(state).make(state, *step)
        after = turned_back(changed if legs else any_move(state, *step))
        empty = ~(after.us | after.them | changed.us | changed.them)
        if self.place == "arrow":
            landed = man_at(after, legs[-1][0] if legs else to)
            return reach(after, landed) & empty if landed else 0
        if self.place == "behind":
            return state.ours[index].bit & empty if index < len(state.ours) else 0
        return empty


class Petrify(Clause):
    """One of `men` that captures turns into a wall. With `blasted`, so does each bystander that an
    earlier `Blast` removes.

    >>> Petrify("q").sentence()
    'Any queen that captures turns into a wall.'
    """

    men: Men
    _: KW_ONLY
    blasted: Switch = False

    def say(self, words: Words) -> str:
        text = f"Any {words.men(self.men)} that captures turns into a wall."
        return f"{text} So does every man that is blown up beside it." if self.blasted else text

    def data(self) -> dict[str, object]:
        return {"walls": True}

    def after_capture(self, state: State, step: Step, after: State) -> State:
        origin, landed = state.ours[step[0]].bit, BIT[step[1]]
        stones = landed if origin & self.squares(state, state.turn) else 0
        if self.blasted:
            stones |= (state.us | state.them) & ~(after.us | after.them | origin | landed)
        after = edit(after, stones)
        after.placement |= stones << state.army.tallies.marks[WALLS]
        return after

    def gives_check(self, state: State, attacker: int, royal: int) -> bool:
        """Not by a king that the capture would turn to stone."""
        color = state.turn if state.us & BIT[attacker] else state.turn ^ 1
        return not BIT[attacker] & self.squares(state, color) & royal_squares(state, color)
