"""Moves that are forced, and moves that are barred."""

from typing import Literal

from anymove.board.errors import OptionError
from anymove.board.piece import COLORS, EVERY
from anymove.board.shape.bitboard import BIT
from anymove.conditions.clause import Clause, Men, Squares, count_men
from anymove.conditions.words import Words
from anymove.pieces.man import Choices, Man
from anymove.pieces.movement import Track
from anymove.pieces.tables import trace
from anymove.rules.checks import checking_steps
from anymove.rules.moves.captures import captures_of
from anymove.rules.moves.en_passant import en_passant_target, takes_en_passant
from anymove.rules.referee.referee import referee_of
from anymove.rules.state.state import State, man_at, walls_of
from anymove.rules.state.steps import Targets, dropped, narrowed

_FORBIDDEN = {
    "check": "No move{of} may give check.",
    "drop-check": "No drop{of} may give check.",
    "flight": "In check, the {men} may move only to take the one man that gives it.",
    "kin": "No {men} may take one of its own kind.",
    "kin-hurdle": "No {men} may hop over one of its own kind, even to give check.",
    "entry": "No {men} may move to {zone}, though it gives check there.",
    "en-passant": "No {men} takes in passing.",
    "promotion-in-passing": "A capture in passing{of} never promotes.",
}


class Must(Clause):
    """A side that can "capture", or "drop", with one of its `men` must.

    >>> Must("capture").sentence()
    'A side that can capture must.'
    """

    what: Literal["capture", "drop"]
    men: Men = EVERY

    def say(self, words: Words) -> str:
        if self.what == "drop":
            return f"A side that can drop any {words.men(self.men)} must."
        how = "" if self.men == EVERY else f" with its {words.men(self.men)}"
        return f"A side that can capture{how} must."

    def restrict(self, state: State, targets: Targets) -> Targets:
        if self.what == "capture":
            forced = captures_of(state, targets)
            if self.men != EVERY:
                own = self.squares(state, state.turn)
                for index, man in enumerate(state.ours):
                    forced[index] = forced[index] if man.bit & own else 0
            return forced if any(forced) else targets
        size, men = len(state.ours), self.men_of(state.turn)
        if count_men(state, men, state.turn) == self.squares(state, state.turn).bit_count():
            return targets
        pieces = state.army.pieces(men, state.turn)
        drops = [
            targets[n] if dropped(state, n) in pieces else 0 for n in range(size, len(targets))
        ]
        if any(drops):
            return Targets([0] * size + drops)
        return narrowed(targets, targets[:size] + drops)


class Forbid(Clause):
    """None of `men` may give "check", or give it by a drop: "drop-check", take to "flight" from a
    check, capture its own "kin", hop over a "kin-hurdle", make an "entry" to a `zone`, take
    "en-passant", or make a "promotion-in-passing".

    >>> Forbid("kin", "q").sentence()
    'No queen may take one of its own kind.'
    """

    what: Literal[
        "check",
        "drop-check",
        "flight",
        "kin",
        "kin-hurdle",
        "entry",
        "en-passant",
        "promotion-in-passing",
    ]
    men: Men = EVERY
    zone: Squares = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.zone != () and self.what != "entry":
            raise OptionError(f'Forbid takes a zone only with "entry", not with "{self.what}"')

    def say(self, words: Words) -> str:
        men, zone = words.men(self.men), words.zone(self.zone)
        of = "" if self.men == EVERY else f" of the {men}"
        return _FORBIDDEN[self.what].format(men=men, zone=zone, of=of)

    def has_stage(self, name: str) -> bool:
        if name == "possible":
            return self.what == "check" and self.men == EVERY
        if name == "gives_check":
            return self.what == "kin-hurdle"
        return name == ("promotes" if self.what == "promotion-in-passing" else "restrict")

    def gives_check(self, state: State, attacker: int, royal: int) -> bool:
        man = man_at(state, attacker)
        if not (man and man.hops and man.bit & self.squares(state, man.piece.color)):
            return True
        return not _over_kin(state, man) & BIT[royal]

    def possible(self, state: State) -> bool:
        return not referee_of(state).checkers(state)

    def promotes(self, state: State, index: int, destination: int, usual: Choices) -> Choices:
        man = state.ours[index]
        is_named = man.bit & self.squares(state, state.turn)
        return (None,) if is_named and takes_en_passant(state, man, destination) else usual

    def restrict(self, state: State, targets: Targets) -> Targets:
        if self.what in ("check", "drop-check"):
            return self._without_checks(state, targets)
        own = self.squares(state, state.turn)
        for index, man in enumerate(state.ours):
            if not man.bit & own:
                continue
            if self.what == "entry":
                targets[index] &= ~self.zone_of(state.turn) | man.bit
            elif self.what == "en-passant":
                targets[index] &= ~en_passant_target(state, man)
            elif self.what == "kin-hurdle":
                targets[index] &= ~_over_kin(state, man)
            elif self.what == "kin":
                kin = state.army.squares_with(state.placement, man.piece.letter, state.turn ^ 1)
                targets[index] &= ~kin
            elif checkers := referee_of(state).checkers(state):
                targets[index] &= BIT[checkers[0].square] if len(checkers) == 1 else 0
        return targets

    def _without_checks(self, state: State, targets: Targets) -> Targets:
        first = 0 if self.what == "check" else len(state.ours)
        suspects = narrowed(targets, [0] * first + targets[first:])
        if self.men != EVERY:
            for index in range(first, len(targets)):
                is_drop = index >= len(state.ours)
                piece = dropped(state, index) if is_drop else state.ours[index].piece
                if not state.army.is_among(piece, self.men_of(state.turn)):
                    suspects[index] = 0
        if any(suspects):
            targets.bar(state, checking_steps(state, suspects))
        return targets


def _over_kin(state: State, man: Man) -> int:
    """The squares that a man reaches only by a hop over one of its kind, of either side."""
    kin = sum(state.army.squares_with(state.placement, man.piece.letter, c) for c in COLORS)
    if not kin & man.gates:
        return 0
    occupied = state.us | state.them | walls_of(state)

    def is_over_kin(track: Track) -> bool:
        hurdles = (BIT[square] for square in track.squares if BIT[square] & occupied)
        return bool(track.hop and kin & next(hurdles, 0))

    others = tuple([track for track in man.tracks if not is_over_kin(track)])
    return man.moves.reach(occupied) & ~trace(others, occupied)
