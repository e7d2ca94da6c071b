"""The referee for rules with conditions. It starts from the plain one, and tries only those moves
whose legality a condition might change.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from anymove.board.bitboard import BIT, FULL, RANKS, squares_of
from anymove.board.outcome import Outcome
from anymove.board.piece import COLORS, home_rank
from anymove.pieces.army import Army
from anymove.pieces.man import Man
from anymove.rules.moves.attacks import checkers, reach
from anymove.rules.moves.castling import at_stage, castler, castlings
from anymove.rules.moves.drops import blocking_squares, drop, drop_targets
from anymove.rules.moves.en_passant import en_passant_after, en_passant_target
from anymove.rules.moves.make_move import advance, extend_past
from anymove.rules.referee.endings import ending
from anymove.rules.referee.referee import Referee, plain_referee
from anymove.rules.state.state import EnPassant, State, after_passing, edit, man_at
from anymove.rules.state.steps import Step, Targets, dropped, narrowed


class ConditionCalls(NamedTuple):
    """The functions of all the selected conditions, held to their contracts by the host."""

    restrict: Sequence[Callable[[State, Targets], Targets]]
    promotes: Sequence[Callable[[State, int, int], bool]]
    after_capture: Sequence[Callable[[State, Step, State], State]]
    after_move: Sequence[Callable[[State, Step, State], State]]
    # What it gives is added to the placement.
    tally: Sequence[Callable[[State, Step, State], int]]
    gives_check: Sequence[Callable[[State, int, int], bool]]
    outcome: Sequence[Callable[[State, Targets], Outcome | None]]
    # Material is a draw if there are some of these and all agree.
    insufficient: Sequence[Callable[[State], bool]]


def referee_with(army: Army, calls: ConditionCalls) -> Referee:
    game = _Game(army, calls)
    functions = game.targets, game.advance, game.judge, game.checkers, game.en_passant_after
    has_effects = bool(
        calls.after_capture or calls.after_move or calls.gives_check or calls.promotes
    )
    return Referee(*functions, has_conditions=True, has_effects=has_effects)


class _Game:
    def __init__(self, army: Army, calls: ConditionCalls) -> None:
        self._army = army
        self._calls = calls
        self._plain_targets = plain_referee(army).targets
        men = [peers[0] for peers in army.men.values()]
        has_several_royals = any(man.is_royal and not man.is_king for man in men)
        # Whether a check is what it is in chess: any attack on a side's one king.
        self._has_plain_checks = not (has_several_royals or calls.gives_check)
        # Whether the plain referee can vouch for no move at all, and whether it errs on some.
        self._tries_all = has_several_royals or bool(calls.after_move)
        self._tries_some = self._tries_all or bool(calls.gives_check or calls.after_capture)
        # A capture or a pawn move does not rule out a repetition where men can come back.
        self._keeps_past = army.roles.pockets or bool(calls.after_capture or calls.after_move)

    # Which moves are legal.

    def targets(self, state: State) -> Targets:
        calls, army = self._calls, self._army
        plain = self._plain_targets(state)
        targets = narrowed(plain, plain)
        if self._tries_some or state.en_passant or calls.promotes:
            self._retry(state, targets)
        if state.castling & state.us and (self._tries_some or not state.king):
            self._retry_castling(state, targets)
        if state.placement & army.tallies.pocket_masks[state.turn]:
            targets += self._drops(state)
        for restrict in calls.restrict:
            targets = restrict(state, targets)
        for judge in calls.outcome:
            if outcome := judge(state, targets):
                targets = Targets([0] * len(state.ours))
                targets.outcome = outcome
                break
        return targets

    def _retry(self, state: State, targets: Targets) -> None:
        """Settle by trial the moves on which the plain referee may be wrong, in either way."""
        calls = self._calls
        plain = edit(state) if state.en_passant else state
        royals = [man.bit for man in state.theirs if man.is_royal]
        last_royal = royals[0] if len(royals) == 1 else 0  # It is mated, never captured.
        always = FULL if self._tries_all else state.them if calls.after_capture else 0
        promotions = dict(targets.promotions)
        for index, man in enumerate(state.ours):
            possible = reach(plain if man.is_pawn else state, man)
            if not (possible or state.en_passant):
                continue
            doubtful = always | last_royal | (man.promotes if calls.promotes else 0)
            if calls.gives_check:  # Which can only make a move legal, by lifting a check.
                doubtful |= ~targets[index]
            doubtful = doubtful & possible | en_passant_target(state, man)
            targets[index] &= ~doubtful
            for destination in squares_of(doubtful & ~last_royal) if doubtful else ():
                choices = self._choices(state, index, destination)
                legal = tuple(c for c in choices if self._is_legal(state, (index, destination, c)))
                if legal:
                    targets[index] |= BIT[destination]
                    promotions[index, destination] = legal
        targets.promotions = promotions

    def _choices(self, state: State, index: int, destination: int) -> tuple[str | None, ...]:
        if BIT[destination] & state.ours[index].promotes and all(
            promotes(state, index, destination) for promotes in self._calls.promotes
        ):
            return self._army.promotions[state.turn]
        return (None,)

    def _retry_castling(self, state: State, targets: Targets) -> None:
        king = castler(state, state.turn)
        assert king
        index = state.ours.index(king)
        targets[index] &= ~state.us
        for castling in castlings(king.square, state.castling & state.us):
            on_the_way = (at_stage(state, king, castling, stage) for stage in castling.stages[:-1])
            if (
                not castling.clear & (state.us | state.them)
                and not any(map(self.can_take_royal, on_the_way))
                and self._is_legal(state, (index, castling.rook, None))
            ):
                targets[index] |= BIT[castling.rook]

    def _drops(self, state: State) -> list[int]:
        army, possible = self._army, drop_targets(state)
        unusual_men = state.placement & (army.functions | army.hoppers)
        if self._has_plain_checks and not (self._tries_all or unusual_men):
            blocking = blocking_squares(state)
            return [squares & blocking for squares in possible]
        return [
            sum(BIT[at] for at in squares_of(squares) if self._is_legal(state, (index, at, None)))
            for index, squares in enumerate(possible, len(state.ours))
        ]

    def _is_legal(self, state: State, step: Step) -> bool:
        """A move may neither leave a royal man in check, nor do away with the mover's last one."""
        after = self._make(state, step)
        if not any(man.is_royal for man in after.theirs):
            return not any(man.is_royal for man in state.ours)
        return not self.can_take_royal(after)

    # Checks.

    def can_take_royal(self, state: State) -> bool:
        return any(self._attackers_of_royals(state, state))

    def checkers(self, state: State) -> list[Man]:
        if self._has_plain_checks:
            return checkers(state)
        return list(self._attackers_of_royals(after_passing(state), state))

    def _attackers_of_royals(self, state: State, shown: State) -> Iterator[Man]:
        """The mover's men that check the waiting side. Conditions are asked about `shown`."""
        royals = sum([man.bit for man in state.theirs if man.is_royal])
        for man in state.ours:
            if man.scope & royals:
                for royal in squares_of(reach(state, man) & royals):
                    if all(gives(shown, man.square, royal) for gives in self._calls.gives_check):
                        yield man
                        break

    # Making a move.

    def advance(
        self, state: State, index: int, destination: int, promotion: str | None = None
    ) -> State:
        step = index, destination, promotion
        after = self._make(state, step)
        for tally in self._calls.tally:
            after.placement += tally(state, step, after)
        if self._keeps_past and after.castling == state.castling:
            extend_past(state, after)
        if index < len(state.ours) and destination in (man := state.ours[index]).skips:
            after.en_passant = None
            is_plain = not promotion and BIT[destination] != en_passant_target(state, man)
            if is_plain and man_at(after, destination) is (victim := man.peers[destination]):
                after.en_passant = self.en_passant_after(after, man.skips[destination], victim)
        return after

    def _make(self, state: State, step: Step) -> State:
        """The board and the rights after a move. Its tallies are for `advance` to add."""
        index, destination, promotion = step
        calls, army = self._calls, self._army
        if index >= len(state.ours):
            after = drop(state, dropped(state, index), destination)
        else:
            after = advance(state, index, destination, promotion)
            man = state.ours[index]
            if army.roles.marks_promoted:
                _move_marks(after, man, destination, promotion)
            if man.piece.letter == army.king:
                after.castling &= after.us
        is_capture = len(after.ours) < len(state.theirs)
        for effect in (*calls.after_capture, *calls.after_move) if is_capture else calls.after_move:
            after = effect(state, step, after)
        if after.castling and (self._tries_some or not (after.king and after.their_king)):
            for color in COLORS:  # A king may also have been captured, or moved by an effect.
                if castler(after, color) is not castler(state, color):
                    after.castling &= ~RANKS[home_rank(color)]
        return after

    def en_passant_after(self, state: State, skipped: int, victim: Man) -> EnPassant | None:
        """The right to every capture in passing, cut down to those that turn out legal."""
        if not (right := en_passant_after(state, skipped, victim, checks_aside=True)):
            return None
        men = zip(state.ours, self.targets(edit(state, en_passant=right)), strict=False)
        captors = sum(man.bit for man, targets in men if targets & BIT[skipped]) & right.captors
        return right._replace(captors=captors) if captors else None

    # The end.

    def judge(self, state: State, targets: list[int]) -> Outcome | None:
        if type(targets) is Targets and targets.outcome:
            return targets.outcome
        has_moves, is_dead = any(targets), False
        for insufficient in self._calls.insufficient:
            if not (is_dead := insufficient(state)):
                break
        return ending(state, has_moves, not has_moves and bool(self.checkers(state)), is_dead)


def _move_marks(after: State, man: Man, destination: int, promotion: str | None) -> None:
    """The mark of a promoted man goes with it, and leaves the board with it."""
    tallies = after.army.tallies
    marks = tallies.promoted(after.placement)
    landed = BIT[destination] if promotion or marks & man.bit else 0
    after.placement ^= (marks ^ (marks & ~man.bit & ~BIT[destination] | landed)) << tallies.first
