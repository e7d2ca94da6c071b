"""Which cases a check goes through, and in what order."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice, product

from anymove.board.errors import OptionError
from anymove.board.rng import Rng, derive_seed
from anymove.board.shape.bitboard import BIT
from anymove.books.records import read_records
from anymove.conditions.misreadings import Misreading, misreadings_of
from anymove.notation.fen import parse_fen
from anymove.notation.pasted_fen import read_fen, split_moves
from anymove.play.reachable import stock_of
from anymove.play.turns import builds_walls
from anymove.rules.readings import read_moves
from anymove.rules.rules import Rules
from anymove.testing.case import EVERYWHERE, Case, Stop, case_as_written, case_of
from anymove.testing.cases import pins, sweep
from anymove.testing.cases.conditions import ConditionCases
from anymove.testing.cases.drawn import Source, drawn_sources, forcing_sources, with_moves
from anymove.testing.cases.transpositions import transpositions
from anymove.testing.cases.witnesses import ENOUGH, seek
from anymove.testing.comparisons.comparison import Comparison
from anymove.testing.options import DEFAULT_COUNT, Options
from anymove.testing.random_games import game_stops, play_game
from anymove.testing.swaps import with_swaps

_TRIES = 10
# For each position of a run, how many are looked at in search of those that try a rule.
_EFFORT, _MOST_EFFORT = 20, 40_000
_GAME_STOPS = 100
# Enough to find a fault that spoils everything, which would make the games a waste of time.
_BEFORE_GAMES = 20
_WORTH_DEEP_COUNTS = 1000


class Schedule:
    """A book comes first, and then each rule. Then the sweeps and the drawn cases take turns, so
    that a check that runs out of time has seen some of each. Games and deep counts come early."""

    def __init__(self, rules: Rules, options: Options) -> None:
        # What says which positions are valid is never the side under test.
        self.rules = rules if options.has_subject else with_swaps(rules, ())
        self._seed = options.seed
        self._spent: set[Source] = set()
        self._conditions = ConditionCases(self.rules)
        # For each wrong reading of the rules, the cases that show it, once `stops` has begun.
        self.witnesses: dict[Misreading, list[Case]] = {}
        self._line = self._given_line(options) if options.is_one_line else None
        # Each entry as its FEN and whether it is Chess960, which takes a tenth of the memory.
        self.book: list[tuple[str, bool]] = []
        if options.book is not None:
            for record in read_records(self.rules, options.book, skip_bad=options.skip_bad):
                case = case_as_written(record.position, record.setup)
                self.book.append((case.fen(), case.setup.chess960))
        Rng(self._seed).shuffle(self.book)
        self.count = 1 if self._line else options.count or 0
        self.count = self.count or max(self._usual_count(), len(self.book))

    def stops(self, comparison: Comparison) -> Iterator[Stop]:
        if self._line:
            yield self._line
            return
        rules = self.rules
        yield from map(self._stop_of_entry, self.book[: self.count])
        count = max(0, self.count - len(self.book))
        first, later = self._sought(comparison, count)
        yield from first
        special: list[Stop] = []
        if comparison.client:
            most = _GAME_STOPS // (10 if builds_walls(rules) else 1)  # Such games take seconds.
            special += islice(game_stops(rules, Rng(self._seed)), min(most, count // 30))
        if comparison.counts_deep and count >= _WORTH_DEEP_COUNTS and not builds_walls(rules):
            special += transpositions(rules)
        count -= len(special) + len(first) + len(later)
        layouts = self._layouts() if comparison.sight.moves and count else []
        swept = min(2 * count // 3, max(len(layouts), count // 4)) if layouts else 0
        sweeping, drawing = cycle(layouts), cycle(self._sources(comparison))
        for index in range(count):
            if index == min(_BEFORE_GAMES, count - 1):
                yield from special
            if later and index % 2:
                yield later.pop()
            rng, stop = Rng(derive_seed(self._seed, index)), None
            if swept and (index % 2 or swept == count - index):
                swept, (source, origins) = swept - 1, next(sweeping)
                stop = self._first_valid(source, rng, origins)
            drawn = (self._first_valid(source, rng) for source in islice(drawing, _TRIES))
            yield stop or next(filter(None, drawn), None) or self._from_a_game(rng)

    def _sought(self, comparison: Comparison, count: int) -> tuple[list[Stop], list[Stop]]:
        """A first case of each reading, and more of them for an eighth of the run."""
        readings, effort = misreadings_of(self.rules), min(_EFFORT * count, _MOST_EFFORT)
        enough = min(ENOUGH, 1 + count // 8 // (len(readings) or 1))
        self.witnesses |= seek(readings, comparison.sight, Rng(self._seed), effort, enough)
        first: list[Stop] = []
        later: list[Stop] = []
        for turn, (reading, cases) in product(range(enough), self.witnesses.items()):
            for case in cases[turn : turn + 1]:
                stop = Stop(case, case.positions(self.rules)[-1], rule=reading.rule.name)
                (later if turn else first).append(stop)
        return first[: count // 2], later[::-1]

    def _from_a_game(self, rng: Rng) -> Stop:
        """For rules that accept hardly any position that was not played."""
        line = play_game(self.rules, rng.below(_GAME_STOPS), rng)[1] or [self.rules.position()]
        return Stop(case_of(line[-1]), line[-1])

    def _layouts(self) -> list[tuple[Source, int]]:
        """Both sweeps, each case with its `origins`. All pins come early, for runs cut short."""
        rules, rng = self.rules, Rng(self._seed)
        squares: list[tuple[Source, int]] = [
            (partial(sweep.build, rules, layout), BIT[layout.square])
            for layout in sweep.layouts(rules)
        ]
        rng.shuffle(squares)
        early: list[tuple[Source, int]] = [
            (partial(pins.build, rules, pin), EVERYWHERE) for pin in pins.pins(rules)
        ]
        first, rest = [*early, *squares[: len(early) // 2]], squares[len(early) // 2 :]
        rng.shuffle(first)
        # A run may not get through a long sweep, so its lone men are first seen in company.
        is_long = len(first + rest) > DEFAULT_COUNT // 3 * 2
        companies = sweep.companies(rules, rng) if is_long and self.count >= DEFAULT_COUNT else []
        return [(partial(_given, each), EVERYWHERE) for each in companies] + first + rest

    def _given_line(self, options: Options) -> Stop:
        fen, moves = split_moves(options.fen, self.rules) if options.fen else (options.fen, [])
        start = position = self.rules.position(fen)
        reading = read_moves(start, moves := [*moves, *options.moves], self.rules.dialect or "uci")
        reading.end()
        played = []
        for text in moves:
            played.append(position.parse_move(reading.dialect.read_move(start.board, text)))
            position = position.play(played[-1])
        written = read_fen(fen, self.rules, lambda message: None)[0] if fen else None
        setup = case_as_written(start, written).setup
        return Stop(Case(setup, tuple(map(str, played)), is_game=not fen), position)

    def _sources(self, comparison: Comparison) -> list[Source]:
        if self.book:
            return [self._line_from_book]
        if comparison.sight.moves:
            return drawn_sources(self.rules, comparison.plays_chess960)
        return forcing_sources(self.rules, comparison.plays_chess960)

    def _line_from_book(self, rng: Rng) -> Case:
        return with_moves(self._stop_of_entry(rng.choice(self.book)).position, rng)

    def _first_valid(self, source: Source, rng: Rng, origins: int = EVERYWHERE) -> Stop | None:
        conditions, clock = self._conditions, stock_of(self.rules).clock
        for _ in range(0 if source in self._spent else _TRIES):
            try:
                case = source(rng)
            except OptionError:  # A generator has given up, after a long time.
                self._spent.add(source)
                break
            case = case._replace(setup=conditions.adapt(case.setup, rng))
            line = case.positions(self.rules)
            is_early = all(each.halfmove_clock < clock - 1 for each in line)
            if line and is_early and conditions.allow(line[0]):
                return Stop(case_of(line[0], case.moves, case.setup.en_passant), line[-1], origins)
        return None

    def _usual_count(self) -> int:
        """More squares or more pieces than in chess make the sweeps longer."""
        return max(DEFAULT_COUNT, 3 * len(self._layouts()) // 2 + 2 * _GAME_STOPS)

    def _stop_of_entry(self, entry: tuple[str, bool]) -> Stop:
        setup = parse_fen(entry[0], self.rules.board)._replace(chess960=entry[1])
        (position,) = Case(setup).positions(self.rules)
        return Stop(case_as_written(position, setup), position)


def _given(case: Case, rng: Rng) -> Case:
    return case
