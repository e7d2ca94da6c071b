"""Men that come in from the pocket behind a man that leaves its square for the first time."""

from dataclasses import KW_ONLY

from anymove.board.decor import Decor
from anymove.board.piece import COLORS, EVERY
from anymove.board.shape.bitboard import BIT, bitboard_of
from anymove.conditions.clause import Clause, Men, Squares, Switch
from anymove.conditions.words import Words
from anymove.pieces.man import Choices
from anymove.rules.moves.castling import castling_pair
from anymove.rules.state.state import State
from anymove.rules.state.steps import Step, in_order
from anymove.rules.state.tallies import marked

GATES = "gates"


class Gate(Clause):
    """When a man leaves a square that has the mark "gates", one of `men` from the pocket may take
    it, unless it is `barred`. A side's gates close with its empty pocket, unless that `refills`.

    >>> Gate().sentence()
    'When a man first leaves its square on the back rank, any man from the pocket may enter there.'
    """

    men: Men = EVERY
    _: KW_ONLY
    barred: Squares = ()
    refills: Switch = False
    keeps_material = True

    def say(self, words: Words) -> str:
        men = words.men(self.men)
        but = f", but not on {words.zone(self.barred)}" if self.barred else ""
        leaving = "When a man first leaves its square on the back rank"
        return f"{leaving}, any {men} from the pocket may enter there{but}."

    def data(self) -> dict[str, object]:
        return {"pockets": True, "marks": [GATES]}

    def choices(self, state: State, index: int, destination: int, usual: Choices) -> Choices:
        man, army, turn = state.ours[index], state.army, state.turn
        if not man.bit & army.tallies.marked(state.placement, GATES):
            return usual
        if BIT[destination] & man.promotes or man.bit & self.zone_of(turn, "barred"):
            return usual
        held = (p for p in army.tallies.held[turn] if army.tallies.read(state.placement, p))
        return in_order([*usual, *(p.letter for p in held if army.is_among(p, self.men_of(turn)))])

    def mark(self, state: State, step: Step, after: State) -> State:
        tallies, (index, destination, _) = state.army.tallies, step
        if not (gates := tallies.marked(after.placement, GATES)):
            return after
        closed = BIT[destination] | ~(after.us | after.them)
        if index < len(state.ours):
            closed |= bitboard_of(castling_pair(state, step) or [state.ours[index].square])
        for color in COLORS:
            if not (self.refills or after.placement & tallies.pocket_masks[color]):
                closed |= after.us if color == after.turn else after.them
        after.placement ^= (gates & closed) << tallies.marks[GATES]
        return after

    def decor(self, state: State) -> Decor:
        return Decor({"gate": sorted(marked(state, GATES))})
