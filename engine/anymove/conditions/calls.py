"""Calling a condition's functions, and holding their answers to the contract."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from anymove.board.decor import Decor
from anymove.board.errors import NotationError, PositionError, show
from anymove.board.limits import MAX_LEGS, as_int
from anymove.board.move import Move, spell_safely
from anymove.board.outcome import DRAW, LOSS_FOR, Outcome
from anymove.board.piece import Piece
from anymove.board.setup import Setup
from anymove.board.shape.bitboard import BIT, bitboard_of
from anymove.board.shape.board import Board
from anymove.conditions.condition import CASTLING, HALFMOVE_CLOCK, Condition, Material
from anymove.conditions.position_before import PositionBefore
from anymove.conditions.slots import by_piece
from anymove.offers.offer import Offer, bare_fen, name_flaw
from anymove.pieces.man import Choices, Man
from anymove.pieces.roles import WALLS
from anymove.rules.move_list import Moves
from anymove.rules.moves.castling import rights_on
from anymove.rules.moves.probe import is_known_material
from anymove.rules.position import Position
from anymove.rules.referee.endings import has_bare_kings
from anymove.rules.state.state import State, edit, man_at, walls_of
from anymove.rules.state.steps import Step, Targets, in_order, index_at, targets_of

# Far more than any position has; a condition that yields more is taken to be endless.
_MOST_ITEMS = 100_000
_PGN_WORD = re.compile(r"[^\s(){};$\[]+(?:\((?:[QRBN]|=[wb]\+?[A-Z])\)[+#]?)?")

T = TypeVar("T")


class Caller:
    """One function of one condition. Each public method calls it as the field of that name."""

    def __init__(self, offer: Offer[Condition], field: str, board: Board) -> None:
        self._offer = offer
        self.name, self.description = offer.item.name, offer.item.description
        self._field = field
        self._board = board
        # How often `legs` has been asked since it was last asked about a first leg.
        self._asked = 0
        self._borrowers: set[Piece] = set()
        # The keys of the men that a `Material` does not name.
        self._strong_men: int | None = None
        self.function: Callable[..., Any] = getattr(offer.item, field)
        self._run = partial(offer.call, board, f" in {field}")
        self._call = partial(offer.call, board, f" in {field}", self.function)

    # Which moves there are.

    def moves_as(self, state: State, man: Man) -> list[Man] | None:
        if not self._borrowers:
            self._borrowers = {*by_piece(state.army.variant, self._offer.item.borrows)}
        if man.piece not in self._borrowers:  # It borrows by another condition.
            return None
        position = Position(state.army.rules, state)
        if (names := self._list("names", position, man.label)) is None:
            return None
        if stray := [name for name in names if type(name) is not str or name not in man.forms]:
            raise self._fault(f"gave {show(stray[0])}, which the man does not borrow,", position)
        return [man.forms[name] for name in names]

    def promotes(self, state: State, index: int, destination: int, usual: Choices) -> Choices:
        move = Move(state.ours[index].label, self._board.labels[destination])
        return usual if self._call(Position(state.army.rules, state), move) else (None,)

    def choices(self, state: State, index: int, destination: int, usual: Choices) -> Choices:
        position = PositionBefore(state, (index, destination, None))
        if (letters := self._list("letters", position, position.move)) is None:
            return usual
        man = state.ours[index]
        promotes = man.promotes & BIT[destination]
        known = ["", *(man.promotions if promotes else position.pocket(position.turn))]
        if stray := [letter for letter in letters if letter not in known]:
            problem = f"gave {show(stray[0])}, which is no promotion there and in no pocket,"
            raise self._fault(problem, position)
        chosen = in_order(letter or None for letter in letters)
        return tuple([each for each in chosen if each in usual]) if promotes else chosen

    def adds(self, state: State) -> list[Step]:
        position, steps = Position(state.army.rules, state), []
        for move in self._list("moves", position) or ():
            if not isinstance(move, Move):
                raise self._fault(f"gave {show(move)} in place of a Move", position)
            origin, destination = (self._square(square, position) for square in move[:2])
            if flaw := _added_flaw(state, move, origin, destination):
                raise self._fault(f"gave {spell_safely(move)}, which {flaw},", position)
            index = index_at(state, origin)
            usual = state.ours[index].choices(destination) if origin != destination else [None]
            letters = [move.promotion] if move.promotion or None in usual else usual
            steps += [(index, destination, letter) for letter in letters]
        return steps

    def takes(self, state: State, index: int, destination: int) -> int:
        position = Position(state.army.rules, state)
        move = Move(state.ours[index].label, self._board.labels[destination])
        squares = bitboard_of(self._squares(position, self._list("squares", position, move) or ()))
        if squares & state.us:
            raise self._fault(f"took a man of the mover's with {move}", position)
        return squares

    def legs(self, state: State, step: Step, after: State) -> list[int | None] | None:
        before, position = PositionBefore(state, step), Position(state.army.rules, after)
        if (given := self._list("squares", before, before.move, position)) is None:
            return None
        squares = [None if each is None else self._square(each, before) for each in given]
        landings = bitboard_of(each for each in squares if each is not None)
        self._asked = self._asked + 1 if step[2] else 0
        if landings and (len(before.move.legs) + 2 > MAX_LEGS or self._asked > _MOST_ITEMS):
            raise self._fault(
                f"never stops giving legs after {before.move._replace(legs=())}", before
            )
        if landings & (after.us | walls_of(after)):
            raise self._fault(f"gave a leg after {before.move} to a square that is closed", before)
        if landings & after.them and self._offer.item.quiet_legs:
            raise self._fault(f"gave a capture after {before.move}, despite quiet_legs,", before)
        return squares

    def gives_check(self, state: State, attacker: int, royal: int) -> bool:
        labels = self._board.labels
        return bool(self._call(Position(state.army.rules, state), labels[attacker], labels[royal]))

    def restrict(self, state: State, targets: Targets) -> Targets:
        moves = Moves(state, targets)
        position = Position(state.army.rules, state, moves)
        kept = self._run(_listed, position, self.function, moves)
        if type(kept) is Moves and kept.state is state and type(kept.targets) is Targets:
            return kept.targets
        if not isinstance(kept, list | Moves):
            raise self._fault(f"gave {show(kept)} in place of some of its moves", position)
        steps = [moves.find(move) if isinstance(move, Move) else None for move in kept]
        if None in steps:
            added = spell_safely(kept[steps.index(None)])
            raise self._fault(f"gave {added}, which is none of the moves it was given,", position)
        return targets_of(state, len(targets), steps)  # type: ignore[arg-type]

    # What a move does.

    def after_move(self, state: State, step: Step, after: State) -> State:
        position, changes = self._ask_about_move(state, step, after)
        if not changes:
            return after
        lifted, placed, men = 0, [], state.army.men
        for given, piece in changes.items():
            square = self._square(given, position)
            if piece is not None and not (isinstance(piece, Piece) and _is_among(piece, men)):
                problem = f"put down {show(piece)}, which is no piece of this variant,"
                raise self._fault(problem, position)
            man = men[piece][square] if piece and not walls_of(after) & BIT[square] else None
            if man is not man_at(after, square):  # A man that stays keeps its rights.
                lifted |= BIT[square]
                placed += [man] if man else []
        if not lifted:
            return after
        marks = _marks_carried(after, lifted, placed)
        after = edit(after, lifted, placed)
        after.placement |= marks
        for side in (after.ours, after.theirs) if any(man.is_king for man in placed) else ():
            if sum(man.is_king for man in side) > 1:
                raise self._fault("gave one side a second king", position)
        return after

    after_capture = after_move

    def tally(self, state: State, step: Step, after: State) -> State:
        position, changes = self._ask_about_move(state, step, after)
        if not changes:
            return after
        tallies = state.army.tallies
        for tally, given in changes.items():
            if tally not in tallies.limits and tally != HALFMOVE_CLOCK:
                problem = f"changed {show(tally)}, which is no pocket, counter or clock,"
                raise self._fault(problem, position)
            if (amount := as_int(given)) is None:
                raise self._fault(f"added {show(given)} in place of a number", position)
            if tally == HALFMOVE_CLOCK:
                after.halfmove_clock = max(after.halfmove_clock + amount, 0)
            else:
                after.placement = tallies.add(after.placement, tally, amount)
        return after

    def mark(self, state: State, step: Step, after: State) -> State:
        position, changes = self._ask_about_move(state, step, after)
        tallies = state.army.tallies
        for name, given in changes.items():
            if name not in (CASTLING, *tallies.marks):
                raise self._fault(f"gave {show(name)}, which no condition has in marks,", position)
            if not isinstance(given, Iterable):
                raise self._fault(f"gave {show(given)} in place of a list of squares", position)
            squares = bitboard_of(self._square(at, position) for at in islice(given, _MOST_ITEMS))
            if name == WALLS and state.army.roles.walls:
                squares &= ~(after.us | after.them)
            if name != CASTLING:
                old = tallies.marked(after.placement, name)
                after.placement ^= (old ^ squares) << tallies.marks[name]
            elif squares != after.castling and state.army.roles.castling:
                after.castling = rights_on(after, squares)
        return after

    def again(self, state: State, step: Step, after: State) -> bool:
        before = PositionBefore(state, step)
        return bool(self._call(before, before.move, Position(state.army.rules, after)))

    # How a game ends.

    def verdict(self, state: State, targets: list[int]) -> Outcome | None:
        position = Position(state.army.rules, state, targets)
        outcome: Outcome | None = self._call(position)
        if outcome is None or (
            isinstance(outcome, Outcome)
            and outcome.result in (*LOSS_FOR, DRAW)
            and not name_flaw(outcome.termination)
        ):
            return outcome
        problem = f"gave {show(outcome)} in place of None, or an Outcome with a one-word ending,"
        raise self._fault(problem, position)

    outcome = verdict

    def insufficient(self, state: State) -> bool:
        """What a condition says of material is true only of the variant's own pieces."""
        if type(material := self.function) is Material:
            if self._strong_men is None:
                men = state.army.everyone
                weak = partial(state.army.is_among, men=material.men)
                self._strong_men = sum(man.key for man in men if not weak(man.piece))
            if state.placement & self._strong_men:
                return False
        is_dead = self._call(Position(state.army.rules, state))
        return bool(is_dead) and (has_bare_kings(state) or is_known_material(state))

    # How a position is shown and spelt.

    def possible(self, state: State) -> bool:
        return bool(self._call(Position(state.army.rules, state)))

    def decor(self, state: State) -> Decor:
        position = Position(state.army.rules, state)
        decor = self._expect(Decor, self._call(position), position)
        numbers = partial(self._squares, position)
        try:
            squares = {str(label): numbers(each) for label, each in decor.squares.items()}
            lines = [(one, other) for one, other in map(numbers, decor.lines)]
            royal = None if decor.royal is None else numbers(decor.royal)
            return Decor(
                squares, lines, royal, numbers(decor.decisive), [*map(float, decor.scores)]
            )
        except (AttributeError, TypeError, ValueError):
            raise self._fault(f"gave {show(decor)}, which needs squares,", position) from None

    def read_setup(self, setup: Setup) -> Setup:
        answer = self._call(setup, passed=(NotationError, PositionError))
        return self._expect(Setup, answer, None)

    def write_setup(self, state: State, setup: Setup) -> Setup:
        return self._expect(Setup, self._call(Position(state.army.rules, state), setup), None)

    def write_san(self, state: State, targets: list[int], step: Step, san: str) -> str:
        moves = Moves(state, targets)
        position = Position(state.army.rules, state, moves)
        text = self._expect(str, self._call(position, moves.spell(step), san), position)
        if not (_PGN_WORD.fullmatch(text) and text.isprintable()):
            raise self._fault(f"gave {show(text)} in place of one word that PGN can hold", position)
        return text

    def _ask_about_move(
        self, state: State, step: Step, after: State
    ) -> tuple[Position, Mapping[Any, Any]]:
        before = PositionBefore(state, step)
        changes = self._call(before, before.move, Position(state.army.rules, after))
        if not (changes is None or type(changes) is dict or isinstance(changes, Mapping)):
            raise self._fault(f"gave {show(changes)} in place of a dict of changes", before)
        return before, changes or {}

    def _list(self, what: str, position: Position, *more: object) -> list[Any] | None:
        answer = self._run(_listed, position, self.function, *more)
        if answer is not None and not isinstance(answer, list | Moves):
            raise self._fault(f"gave {show(answer)} in place of None or some {what}", position)
        return answer if answer is None else list(answer)

    def _square(self, given: object, position: Position) -> int:
        try:
            return self._board.number_of(given)
        except (NotationError, PositionError):
            raise self._fault(f"named the square {show(given)}, off the board,", position) from None

    def _squares(self, position: Position, given: Iterable[object]) -> tuple[int, ...]:
        return tuple([self._square(square, position) for square in islice(given, _MOST_ITEMS)])

    def _expect(self, kind: type[T], answer: object, position: Position | None) -> T:
        if not isinstance(answer, kind):
            raise self._fault(f"gave {show(answer)} in place of a {kind.__name__}", position)
        return answer

    def _fault(self, problem: str, position: Position | None) -> Exception:
        fen = bare_fen(position)
        return self._offer.fault(f"{problem} in {self._field}", self.function, fen)


def calls_of(offer: Offer[Condition], field: str, board: Board) -> list[Any]:
    """The stage that a condition's function makes, if it has one."""
    is_given = callable(getattr(offer.item, field, None))
    return [getattr(Caller(offer, field, board), field)] if is_given else []


def _is_among(piece: Piece, men: Mapping[Piece, object]) -> bool:
    return isinstance(piece.letter, str) and isinstance(piece.color, int) and piece in men


def _marks_carried(state: State, lifted: int, placed: list[Man]) -> int:
    """A promoted man that an effect lifts and puts down elsewhere keeps its mark."""
    tallies = state.army.tallies
    if not (marks := tallies.promoted(state.placement) & lifted):
        return 0
    pieces = {man.piece for man in state.ours + state.theirs if man.bit & marks}
    return sum(man.bit for man in placed if man.piece in pieces) << tallies.first


def _listed(position: Position, function: Any, *more: object) -> Any:
    """A generator runs here, so that its faults are reported as its function's."""
    answer = function(position, *more)
    if type(answer) in (Moves, list) or not hasattr(answer, "__iter__"):
        return answer
    return list(islice(answer, _MOST_ITEMS))


def _added_flaw(state: State, move: Move, origin: int, destination: int) -> str | None:
    if move.legs:
        return "has further legs, which belong in legs"
    if move.drop:
        return "is a drop, and so belongs in drops"
    if not state.us & BIT[origin]:
        return "moves no man of the mover's"
    if origin != destination and (state.us | walls_of(state)) & BIT[destination]:
        return "ends on a man of the mover's, or on a wall"
    if move.promotion not in (None, *state.ours[index_at(state, origin)].promotions):
        return "has a letter that its man does not promote to"
    return None
