"""What a batch of games came to: results, endings and lengths."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from anymove.board.outcome import DRAW, Outcome
from anymove.play.statistics.intervals import share

_BIN_WIDTHS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500)
_MOST_BINS = 20
_LONGEST_BAR = 40


class Summary:
    def __init__(self) -> None:
        self._games: Counter[tuple[Outcome, int]] = Counter()

    def add(self, games: Iterable[tuple[Outcome, int]]) -> None:
        """Count games, each an outcome and a number of plies."""
        self._games.update(games)

    def facts(self) -> dict[str, Any]:
        results, terminations, lengths = self._tallies()
        return {
            "games": lengths.total(),
            "plies": sum(plies * count for plies, count in lengths.items()),
            "results": dict(results),
            "terminations": dict(terminations),
        }

    def histogram(self) -> list[dict[str, int]]:
        bins = _bins(self._tallies()[2])
        return [{"from": first, "to": last, "games": games} for first, last, games in bins]

    def outcomes(self) -> Counter[Outcome]:
        outcomes: Counter[Outcome] = Counter()
        for (outcome, _), count in self._games.items():
            outcomes[outcome] += count
        return outcomes

    def text(self) -> str:
        results, terminations, lengths = self._tallies()
        games = lengths.total()
        if not games:
            return "0 games"
        plies = sum(length * count for length, count in lengths.items())
        heading = f"{games:,} game{'' if games == 1 else 's'}, {plies:,} plies"
        spread = f"{plies / games:.1f} a game, from {min(lengths)} to {max(lengths)}"
        sections = _shares("Result", results), _shares("Ending", terminations), _histogram(lengths)
        return "\n\n".join([f"{heading} ({spread})", *map("\n".join, sections)])

    def _tallies(self) -> tuple[Counter[str], Counter[str], Counter[int]]:
        results: Counter[str] = Counter()
        terminations: Counter[str] = Counter()
        lengths: Counter[int] = Counter()
        for ((result, termination), plies), count in sorted(self._games.items()):
            results[result] += count
            terminations[termination] += count
            lengths[plies] += count
        order = [result for result in ("1-0", "0-1", DRAW, "*") if result in results]
        ordered = Counter({result: results[result] for result in order})
        return ordered, Counter(dict(terminations.most_common())), lengths


def _shares(title: str, counts: Counter[str]) -> Iterator[str]:
    total = counts.total()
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
