"""The figures of a batch of games, as plain values."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from math import inf
from operator import add
from typing import Any

from anymove.board.limits import COUNT
from anymove.board.outcome import DRAW, Outcome
from anymove.board.piece import COLORS, Piece
from anymove.board.variant import slots_of, write_pieces
from anymove.play.batches.batch import plan_batch
from anymove.play.census import Counts
from anymove.play.games import Request, play_batch
from anymove.play.statistics.intervals import Estimate, Ratio, share
from anymove.play.statistics.summary import Summary
from anymove.rules.game import Played
from anymove.rules.position import Position
from anymove.rules.rules import Rules

DEFAULT_COUNT = 1000
GAMES = COUNT._replace(low=1)
OF_GAMES = "score", "draws", "length", "branching", "checks", "captures"
OF_MEN = "mobility", "captures", "survival"
WINNERS = {"1-0": "white", "0-1": "black"}

Facts = dict[str, Any]


class Figures:
    """Takes games that a `Census` played, in memory that does not grow with their number."""

    def __init__(self, rules: Rules) -> None:
        self.summary = Summary()
        self._rules = rules
        self._ratios: defaultdict[tuple[str, str], Ratio] = defaultdict(Ratio)
        self._kinds: dict[str, list[Piece]] = {}
        for slot, letter in slots_of(rules.variant).items():
            pieces = self._kinds[slot] = [Piece(color, letter) for color in COLORS]
            self._kinds |= {f"{each.color.name.lower()}.{slot}": [each] for each in pieces}
        self._by_kind: list[Any] = [
            (pieces, *(self._ratios[figure, kind] for figure in OF_MEN))
            for kind, pieces in self._kinds.items()
        ]

    def add(self, games: Iterable[Played]) -> None:
        for outcome, plies, counts in games:
            self.summary.add(outcome, plies)
            for each in counts:
                self._add_counts(plies, each)

    def _add_counts(self, plies: int, counts: Counts) -> None:
        ratios = self._ratios
        ratios["length", ""].add(plies, 1)
        ratios["branching", ""].add(counts.choices, plies)
        ratios["checks", ""].add(counts.checks, 1)
        ratios["captures", ""].add(sum(each.captures for each in counts.pieces.values()), 1)
        for (first, *other), mobility, captures, survival in self._by_kind:
            men: Iterable[int] = counts.pieces[first]
            squares, turns, taken, starters, survivors = (
                map(add, men, counts.pieces[other[0]]) if other else men
            )
            mobility.add(squares, turns)
            captures.add(taken, 1)
            survival.add(survivors, starters)

    def facts(self, others: Collection[Rules] = ()) -> Facts:
        """A slot gets a row for each side too, if its sides differ here or in `others`."""
        sided = [key for rules in (self._rules, *others) for key in rules.pieces if "." in key]
        slots = {key.partition(".")[2] for key in sided}
        facts = {"rules": describe(self._rules), **self.summary.facts()}
        games, results, outcomes = facts["games"], facts["results"], self.summary.outcomes
        white, black = (results.get(result, 0) for result in WINNERS)
        facts["score"] = share(white, games, halves=games - white - black)
        facts["draws"] = share(results.get(DRAW, 0), games)
        facts |= {figure: self._estimate(figure, "") for figure in OF_GAMES[2:]}
        facts["endings"] = {
            ending: {"share": share(count, games)}
            | {side: share(outcomes[Outcome(r, ending)], count) for r, side in WINNERS.items()}
            for ending, count in facts["terminations"].items()
        }
        facts["men"] = {
            kind: {"generator": "/".join(dict.fromkeys(map(self._rules.generator, pieces)))}
            | {figure: self._estimate(figure, kind) for figure in OF_MEN}
            for kind, pieces in self._kinds.items()
            if kind.partition(".")[2] in {"", *slots}
        }
        return facts | {"histogram": self.summary.histogram()}

    def _estimate(self, figure: str, kind: str) -> Estimate:
        return self._ratios[figure, kind].estimate(most=1 if figure == "survival" else inf)


def describe(rules: Rules) -> str:
    """As `anymove compare` takes them."""
    added = (f"+{name}" for name in rules.added_conditions)
    return " ".join(filter(None, [rules.variant.name, write_pieces(rules.swaps), *added]))


def estimates(facts: Facts) -> Iterator[tuple[tuple[str, str], Estimate]]:
    """Each estimate, with the name of its figure and the ending or kind of man that it is of."""
    for figure in OF_GAMES:
        yield (figure, ""), facts[figure]
    for name, figures in [*facts["endings"].items(), *facts["men"].items()]:
        yield from (((key, name), each) for key, each in figures.items() if key != "generator")


def counted(index: int, start: Position, played: Played) -> Played:
    return played


def game_statistics(
    rules: Rules,
    *,
    count: int = DEFAULT_COUNT,
    seed: int | None = None,
    start: int = 0,
    jobs: int = 1,
    **options: Any,
) -> list[dict[str, Any]]:
    """The figures of `anymove compare` for one set of rules, as rows for a data frame.

    It takes the arguments of `random_games`, and describes those games.

    >>> from anymove import load_rules
    >>> game_statistics(load_rules(), count=5, max_plies=1)[3]
    {'rules': 'chess', 'figure': 'branching', 'of': '', 'mean': 20.0, 'low': 20.0, 'high': 20.0}
    """
    batch, figures = plan_batch(GAMES.read(count), seed, start, jobs), Figures(rules)
    with closing(play_batch(rules, Request(**options, counts=True), batch, counted)) as games:
        figures.add(games)
    facts = figures.facts()
    return [
        {"rules": facts["rules"], "figure": figure, "of": name, **estimate}
        for (figure, name), estimate in estimates(facts)
    ]
