"""What a batch of games came to: results, endings and lengths."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt

from anymove.board.outcome import DRAW, Outcome

_Z_95 = 1.959964
_BIN_WIDTHS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500)
_MOST_BINS = 20
_LONGEST_BAR = 40


class Summary:
    def __init__(self) -> None:
        self._games: Counter[tuple[Outcome, int]] = Counter()

    def add(self, games: Iterable[tuple[Outcome, int]]) -> None:
        """Count games, each an outcome and a number of plies."""
        self._games.update(games)

    def facts(self) -> dict[str, object]:
        results, terminations, lengths = self._tallies()
        return {
            "games": lengths.total(),
            "plies": sum(plies * count for plies, count in lengths.items()),
            "results": dict(results),
            "terminations": dict(terminations),
        }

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


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval for a share. Unlike the normal one, it holds up for rare endings."""
    centre = count + _Z_95**2 / 2
    margin = _Z_95 * sqrt(count * (total - count) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return max((centre - margin) / scale, 0), min((centre + margin) / scale, 1)


def _shares(title: str, counts: Counter[str]) -> Iterator[str]:
    total = counts.total()
    digits = 4 if total >= 1_000_000 else 2
    yield f"{title:<22}{'Games':>12}{'Share':>10}   95% confidence interval"
    for name, count in counts.items():
        low, high = wilson_interval(count, total)
        share = f"{count / total:.{digits}%}"
        yield f"{name:<22}{count:>12,}{share:>10}   {low:.{digits}%} to {high:.{digits}%}"


def _histogram(lengths: Counter[int]) -> Iterator[str]:
    span = max(lengths) - min(lengths)
    width = next((w for w in _BIN_WIDTHS if span < w * _MOST_BINS), span // _MOST_BINS + 1)
    bins: Counter[int] = Counter()
    for length, count in lengths.items():
        bins[length // width] += count
    yield f"{'Length in plies':<22}{'Games':>12}"
    for number in range(min(bins), max(bins) + 1):
        first = number * width
        label = f"{first}-{first + width - 1}" if width > 1 else str(first)
        bar = "#" * round(_LONGEST_BAR * bins[number] / max(bins.values()))
        yield f"{label:<22}{bins[number]:>12,}   {bar}".rstrip()
