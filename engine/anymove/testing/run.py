"""One check, from its first position to its report."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice

from anymove.board.errors import AnymoveError, OptionError
from anymove.board.piece import Piece
from anymove.board.variant import write_pieces
from anymove.conditions.misreadings import misreadings_of
from anymove.host.selection import DEFAULT_VARIANT
from anymove.play.turns import sample_moves
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.case import Finding, Stop
from anymove.testing.cases.schedule import Schedule
from anymove.testing.clock import Clock
from anymove.testing.comparisons.games import GameComparison
from anymove.testing.connection import connect
from anymove.testing.faults.reproduction import is_trial, reproduce
from anymove.testing.faults.symptoms import Fault
from anymove.testing.faults.triage import Faults
from anymove.testing.options import Options
from anymove.testing.report import Difference, Report, TriedRule
from anymove.testing.subjects.spelling import spelling_of
from anymove.testing.subjects.uci_client import UciClient
from anymove.testing.swaps import unselected_generators

_MOST_HANGS = 3


class Run:
    """What has been covered and found so far. `cleanup` ends the subject that it starts."""

    def __init__(self, rules: Rules, options: Options, cleanup: ExitStack) -> None:
        self._rules, self._options = rules, options
        self._clock = Clock(options)
        comparison = connect(rules, options, cleanup)
        self._spelling = comparison.client.spelling if comparison.client else spelling_of(rules)
        self.faults = Faults(rules, comparison, options.has_subject, self._may_shrink)
        self._covered = Counter(castlings=0, en_passants=0, promotions=0, checks=0)
        self._positions = self._entries = self._declined = 0
        self._tried: Counter[str] = Counter()
        self._notes: list[str] = []

    def go_through(self, schedule: Schedule, advance: Callable[[int], object]) -> None:
        options, faults = self._options, self.faults
        self._entries, faults.blame.witnesses = len(schedule.book), schedule.witnesses
        if not options.is_one_line or options.depth == 1:
            faults.take(lambda: list(faults.comparison.early_findings))
        hangs = 0
        for stop in self._stops(schedule):
            comparison, position = faults.comparison, stop.position
            if position.chess960 and not comparison.plays_chess960:
                lack = "does not declare UCI_Chess960" if options.engine else "lacks --chess960"
                raise OptionError(f"{comparison.name} {lack}, which {stop.case.fen()} needs")
            findings = faults.take(partial(self._findings, stop))
            hangs += sum(each.kind == "hang" for each in findings)
            self._positions += 1
            if findings and findings[0].kind == "declined":
                if not self._declined:
                    self._notes.append(f"first in {findings[0].case}, {findings[0].detail}.")
                self._declined += 1
            else:
                self._covered.update(_coverage(position))
                self._tried[stop.rule] += 1
            advance(1)
            if reason := self._reason_to_stop(hangs, schedule):
                done = f"{self._positions} of {schedule.count} positions"
                self._notes.append(f"the check stopped after {done}, since {reason}")
                break

    def _stops(self, schedule: Schedule) -> Iterator[Stop]:
        """A subject that comes to be asked in another way needs other positions."""
        comparison = None
        while comparison is not self.faults.comparison and self._positions < schedule.count:
            comparison = self.faults.comparison
            for stop in islice(schedule.stops(comparison), schedule.count - self._positions):
                yield stop
                if comparison is not self.faults.comparison:
                    break

    def _findings(self, stop: Stop) -> list[Finding]:
        """A line that the user gave is looked at in every way."""
        faults, is_given = self.faults, self._options.is_one_line
        comparison, rules = faults.comparison, faults.rules
        if not comparison.client or not (stop.case.is_game or is_given):
            return comparison.survey(rules, stop)
        if stop.case.is_game:
            found = self._games(comparison.client).examine(rules, stop.case)
            if found or not is_given:
                return found
        plain = stop.case._replace(is_game=False)
        found = comparison.survey(rules, stop._replace(case=plain))
        return found or self._games(comparison.client).examine(rules, plain)

    def _games(self, client: UciClient) -> GameComparison:
        """Made only when needed, since it takes seconds to learn that an engine has no search."""
        faults = self.faults
        faults.games = faults.games or GameComparison(faults.comparison, client, faults.rules)
        return faults.games

    def report(self, finished: bool = True) -> Report:
        """An unfinished report is wanted at once, so it has no commands: each must first be run."""
        rules, comparison, found = self._rules, self.faults.comparison, self.faults.distinct()
        games = self.faults.games
        deadline = time.monotonic() + (self._clock.seconds_for_commands() if finished else 0)
        differences = tuple(self._difference(fault, deadline) for fault in found)
        notes = [*self._notes, *comparison.notes, *(games.notes if games else ())]
        notes += self._notes_on_swaps(found)
        if finished and not is_trial() and not all(each.command for each in differences):
            notes.append(
                "a difference has no command if none showed it again in time: it may come and go, "
                "depend on earlier positions, or lie in code that only this process can import."
            )
        selected = [*rules.added_conditions, write_pieces(rules.swaps)]
        variant = [] if rules.variant.name == DEFAULT_VARIANT else [rules.variant.name]
        names = " ".join(["anymove", *variant, *selected]).strip(), comparison.name
        subject, reference = reversed(names) if self._options.has_subject else names
        book = {"entries": self._entries, "checked": min(self._entries, self._positions)}
        return Report(
            subject,
            reference,
            self._options.seed,
            self._positions,
            dict(self._covered),
            differences,
            tuple(map(self._spelling.say, notes)),
            self._spelling.say(comparison.method),
            book if self._entries else None,
            finished,
            self._declined,
            self._rules_tried(),
        )

    def _rules_tried(self) -> tuple[TriedRule, ...]:
        """The usual ends of a game count only for a subject that tells results."""
        sight, is_whole = self.faults.comparison.sight, not self._options.is_one_line
        readings = misreadings_of(self.faults.reference) if is_whole else ()
        return tuple(
            TriedRule(rule.name, rule.sentence, self._tried[rule.name], sight.shows(aspects))
            for rule, aspects in {each.rule: each.aspects for each in readings}.items()
            if sight.results or not rule.is_usual
        )

    def _may_shrink(self) -> bool:
        return self._clock.may_shrink() and not is_trial()

    def _reason_to_stop(self, hangs: int, schedule: Schedule) -> str | None:
        if self._positions == schedule.count:
            return None
        if self.faults.whole:
            return "this fault hides any other. Mend it and run again."
        if hangs >= _MOST_HANGS:
            return f"it hung {hangs} times."
        is_due = self._positions < self._entries + sum(map(bool, schedule.witnesses.values()))
        if self._clock.is_up(self._positions, schedule.count, is_due):
            return f"its time was up. With -n {schedule.count} and no --time, it checks them all."
        return None

    def _difference(self, fault: Fault, deadline: float) -> Difference:
        rules, spelling = self._rules, self._spelling
        finding, command = reproduce(rules, self._options, fault, spelling, deadline)
        return Difference(
            spelling.write(finding.case.fen()),
            finding.case.setup.chess960,
            spelling.write_each(finding.case.moves),
            spelling.write_each(finding.missing),
            spelling.write_each(finding.extra),
            tuple([rules.swaps[slot] for slot in fault.swaps] or _blamed(rules, fault)),
            finding.kind,
            spelling.say(finding.detail),
            command,
            spelling.say(fault.cause.explanation) if finding is fault.finding else "",
            finding.depth,
            spelling.dialect.name,
        )

    def _notes_on_swaps(self, faults: list[Fault]) -> Iterator[str]:
        swaps, name = self._rules.swaps, self.faults.comparison.name
        for slot in dict.fromkeys(slot for fault in faults for slot in fault.swaps):
            kind = slot.rpartition(".")[2]
            yield (
                f'{name} knows only the standard {kind}. If "{swaps[slot]}" is '
                "meant to be another piece, differences are expected."
            )
        for fault in faults:
            if fault.swaps and fault.finding.kind == "outcome":
                yield (
                    "material draws hold only for pieces that move like the standard ones, and "
                    f'"{swaps[fault.swaps[0]]}" does not on some boards, perhaps only with a king '
                    "in its way."
                )
        for name in (offer.item.name for offer in unselected_generators(self._rules)):
            yield f'"{name}" was loaded but not checked; select it with --piece SLOT={name}.'


def run_check(
    rules: Rules,
    options: Options,
    schedule: Schedule,
    advance: Callable[[int], object] = lambda amount: None,
    cut_short: Callable[[Report], object] = lambda report: None,
) -> Report:
    """After Ctrl-C, or an error that follows a difference, `cut_short` gets the report so far."""
    with ExitStack() as cleanup:
        run = Run(rules, options, cleanup)
        try:
            run.go_through(schedule, advance)
            cleanup.close()
            return run.report()
        except (KeyboardInterrupt, AnymoveError) as error:
            if isinstance(error, KeyboardInterrupt) or run.faults.distinct():
                cut_short(run.report(finished=False))
            raise


def _blamed(rules: Rules, fault: Fault) -> list[str]:
    """The guilty men by the game's own names, or by the generator that was swapped in."""
    setup, pieces = fault.finding.case.setup, []
    for letter in filter(None, [fault.cause.letter, fault.accomplice]):
        shown = sorted({piece for piece in setup.men.values() if piece.letter == letter})
        pieces += shown or [Piece(setup.turn, letter)]
    swapped = rules.swaps.values()
    names = (
        rules.generator(each) if rules.generator(each) in swapped else rules.name_of(each.letter)
        for each in pieces
    )
    return list(dict.fromkeys(names))


def _coverage(position: Position) -> dict[str, int]:
    moves = sample_moves(position)
    kings = position.royal_squares(position.turn)
    square = position.en_passant
    counts = {
        "castlings": sum(position.is_castling(move) for move in moves if move.origin in kings),
        "en_passants": sum(position.is_en_passant(m) for m in moves if m.destination == square),
        "promotions": len({move[:2] for move in moves if move.promotion}),
        "checks": bool(position.checkers()),
    }
    if position.pocket(position.turn):
        counts["drops"] = sum(bool(move.drop) for move in moves)
    return counts
