"""What a batch of games came to: results, endings and lengths."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from anymove.board.outcome import DRAW, Outcome
from anymove.play.statistics.intervals import share

_RESULTS = "1-0", "0-1", DRAW, "*"
_BIN_WIDTHS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500)
_MOST_BINS = 20
_LONGEST_BAR = 40


class Summary:
    def __init__(self) -> None:
        self.outcomes: Counter[Outcome] = Counter()
        self.lengths: Counter[int] = Counter()

    def add(self, outcome: Outcome, plies: int) -> None:
        self.outcomes[outcome] += 1
        self.lengths[plies] += 1

    def facts(self) -> dict[str, Any]:
        results: Counter[str] = Counter()
        terminations: Counter[str] = Counter()
        for (result, termination), count in sorted(self.outcomes.items()):
            results[result] += count
            terminations[termination] += count
        return {
            "games": self.lengths.total(),
            "plies": sum(plies * count for plies, count in self.lengths.items()),
            "results": {result: results[result] for result in _RESULTS if result in results},
            "terminations": dict(terminations.most_common()),
        }

    def histogram(self) -> list[dict[str, int]]:
        bins = _bins(self.lengths)
        return [{"from": first, "to": last, "games": games} for first, last, games in bins]

    def text(self) -> str:
        facts, lengths = self.facts(), self.lengths
        games, plies = facts["games"], facts["plies"]
        if not games:
            return "0 games"
        heading = f"{games:,} game{'' if games == 1 else 's'}, {plies:,} plies"
        spread = f"{plies / games:.1f} a game, from {min(lengths)} to {max(lengths)}"
        results, terminations = facts["results"], facts["terminations"]
        sections = _shares("Result", results), _shares("Ending", terminations), _histogram(lengths)
        return "\n\n".join([f"{heading} ({spread})", *map("\n".join, sections)])


def _shares(title: str, counts: dict[str, int]) -> Iterator[str]:
    total = sum(counts.values())
    digits = 4 if total >= 1_000_000 else 2
    yield f"{title:<22}{'Games':>12}{'Share':>10}   95% confidence interval"
    for name, count in counts.items():
        mean, low, high = (f"{each:.{digits}%}" for each in share(count, total).values())
        yield f"{name:<22}{count:>12,}{mean:>10}   {low} to {high}"


def _bins(lengths: Counter[int]) -> list[tuple[int, int, int]]:
    """The least and the most plies of each bar, and its number of games."""
    span = max(lengths) - min(lengths)
    width = next((w for w in _BIN_WIDTHS if span < w * _MOST_BINS), span // _MOST_BINS + 1)
    bins: Counter[int] = Counter()
    for length, count in lengths.items():
        bins[length // width] += count
    return [(n * width, (n + 1) * width - 1, bins[n]) for n in range(min(bins), max(bins) + 1)]


def _histogram(lengths: Counter[int]) -> Iterator[str]:
    bins = _bins(lengths)
    most = max(games for *_, games in bins)
    yield f"{'Length in plies':<22}{'Games':>12}"
    for first, last, games in bins:
        label = f"{first}-{last}" if last > first else str(first)
        yield f"{label:<22}{games:>12,}   {'#' * round(_LONGEST_BAR * games / most)}".rstrip()
