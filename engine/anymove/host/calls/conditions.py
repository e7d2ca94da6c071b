"""Calling a condition's functions, and holding their answers to the contract."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from anymove.board.bitboard import BIT
from anymove.board.errors import show
from anymove.board.limits import MAX_TALLY, as_int
from anymove.board.move import Move, spell_safely
from anymove.board.outcome import DRAW, LOSS_FOR, Outcome
from anymove.board.piece import Piece
from anymove.board.square import SQUARES_BY_NAME, is_square
from anymove.host.contracts import name_flaw
from anymove.host.hooks import Condition
from anymove.host.plugin_errors import Offer
from anymove.pieces.man import Man
from anymove.rules.move_list import Moves
from anymove.rules.moves.probe import is_known_material
from anymove.rules.position import Position
from anymove.rules.referee.endings import has_bare_kings
from anymove.rules.state.state import State, edit, man_at
from anymove.rules.state.steps import Step, Targets, targets_of

# Far more than any position has; a condition that yields more is taken to be endless.
_MOST_MOVES = 100_000


class Caller:
    """One function of one condition. Each public method calls it as the field of that name."""

    def __init__(self, offer: Offer[Condition], field: str) -> None:
        self._offer = offer
        self._field = field
        self._function: Callable[..., Any] = getattr(offer.item, field)

    def restrict(self, state: State, targets: Targets) -> Targets:
        moves = Moves(state, targets)
        position = Position(state.army.rules, state, moves)
        kept = self._offer.call(" in restrict", _listed, position, moves, self._function)
        if type(kept) is Moves and kept.state is state and type(kept.targets) is Targets:
            return kept.targets
        if not isinstance(kept, list | Moves):
            raise self._fault(f"gave {show(kept)} in place of some of its moves", position)
        steps = [moves.find(move) if isinstance(move, Move) else None for move in kept]
        if None in steps:
            added = spell_safely(kept[steps.index(None)])
            raise self._fault(f"gave {added}, which is none of the moves it was given,", position)
        return targets_of(state, len(targets), steps)  # type: ignore[arg-type]

    def promotes(self, state: State, index: int, destination: int) -> bool:
        move = Move(state.ours[index].square, destination)
        return bool(self._call(Position(state.army.rules, state), move))

    def after_move(self, state: State, step: Step, after: State) -> State:
        position, changes = self._ask_about_move(state, step, after)
        lifted, placed, men = 0, [], state.army.men
        for given, piece in changes.items():
            square = SQUARES_BY_NAME.get(given, given)
            if not is_square(square):
                raise self._fault(f"changed the square {show(square)}, off the board,", position)
            if piece is not None and not (isinstance(piece, Piece) and piece in [*men]):
                problem = f"put down {show(piece)}, which is no piece of this variant,"
                raise self._fault(problem, position)
            man = men[piece][square] if piece else None
            if man is not man_at(after, square):  # A man that stays keeps its rights.
                lifted |= BIT[square]
                placed += [man] if man else []
        if not lifted:
            return after
        marks = _marks_carried(after, lifted, placed)
        after = edit(after, lifted, placed)
        after.placement |= marks
        for side in after.ours, after.theirs:
            if placed and sum(man.is_king for man in side) > 1:
                raise self._fault("gave one side a second king", position)
        return after

    after_capture = after_move

    def tally(self, state: State, step: Step, after: State) -> State:
        position, changes = self._ask_about_move(state, step, after)
        tallies = state.army.tallies
        for tally, given in changes.items():
            if tally not in tallies.shifts:
                problem = (
                    f"changed {show(tally)}, which is no (color, name) of a pocket or counter,"
                )
                raise self._fault(problem, position)
            if (amount := as_int(given)) is None:
                raise self._fault(f"added {show(given)} in place of a number", position)
            # It stops at its limits, since a look ahead may pass the end of the game.
            held = tallies.read(after.placement, tally)
            after.placement += tallies.bits(tally, min(max(amount, -held), MAX_TALLY - held))
        return after

    def gives_check(self, state: State, attacker: int, royal: int) -> bool:
        return bool(self._call(Position(state.army.rules, state), attacker, royal))

    def outcome(self, state: State, targets: Targets) -> Targets:
        position = Position(state.army.rules, state, Moves(state, targets))
        if targets.outcome or (outcome := self._call(position)) is None:
            return targets
        is_outcome = isinstance(outcome, Outcome) and outcome.result in (*LOSS_FOR, DRAW)
        if is_outcome and not name_flaw(outcome.termination):
            targets = Targets([0] * len(state.ours))
            targets.outcome = outcome
            return targets
        problem = f"gave {show(outcome)} in place of None, or an Outcome with a one-word ending,"
        raise self._fault(problem, position)

    def insufficient(self, state: State) -> bool:
        """What a condition says of material is true only of the variant's own pieces."""
        is_dead = self._call(Position(state.army.rules, state))
        return bool(is_dead) and (has_bare_kings(state) or is_known_material(state))

    def _ask_about_move(
        self, state: State, step: Step, after: State
    ) -> tuple[Position, Mapping[Any, Any]]:
        """The move may be only on trial, so the position before it knows no other."""
        rules = state.army.rules
        moves = Moves(state, targets_of(state, max(len(state.ours), step[0] + 1), [step]))
        before = Position(rules, state, moves)
        changes = self._call(before, moves.spell(step), Position(rules, after))
        if not (changes is None or type(changes) is dict or isinstance(changes, Mapping)):
            raise self._fault(f"gave {show(changes)} in place of a dict of changes", before)
        return before, changes or {}

    def _call(self, position: Position, *more: object) -> Any:
        return self._offer.call(f" in {self._field}", self._function, position, *more)

    def _fault(self, problem: str, position: Position) -> Exception:
        return self._offer.fault(f"{problem} in {self._field}", self._function, position.fen())


def calls_of(offers: Iterable[Offer[Condition]], field: str) -> list[Any]:
    callers = (Caller(offer, field) for offer in offers if callable(getattr(offer.item, field)))
    return [getattr(caller, field) for caller in callers]


def _marks_carried(state: State, lifted: int, placed: list[Man]) -> int:
    """A promoted man that an effect lifts and puts down elsewhere keeps its mark."""
    tallies = state.army.tallies
    if not (marks := tallies.promoted(state.placement) & lifted):
        return 0
    pieces = {man.piece for man in state.ours + state.theirs if man.bit & marks}
    return sum(man.bit for man in placed if man.piece in pieces) << tallies.first


def _listed(position: Position, moves: Moves, function: Any) -> Any:
    """A generator runs here, so that its faults are reported as its function's."""
    answer = function(position, moves)
    if type(answer) is Moves or not hasattr(answer, "__iter__"):
        return answer
    return list(islice(answer, _MOST_MOVES))
