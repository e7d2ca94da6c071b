"""Words for the description from which a player learns a variant's rules."""

from collections.abc import Callable

from anymove import Color, Outcome, file_of, rank_of, square_name
from anymove_plugins.variant_files.army import Army

VERBS = {"win": "wins", "loss": "loses", "draw": "draws"}


def where(army: Army, zone: frozenset[int]) -> str:
    zone &= army.squares
    if zone in (army.squares, frozenset()):
        return "any square" if zone else "no square"
    whole = sorted({*map(rank_of, zone)} - {*map(rank_of, army.squares - zone)})
    rest = sorted((file_of(at), rank_of(at), at) for at in zone if rank_of(at) not in whole)
    names = [square_name(at) for _, _, at in rest]
    if len(rest) > 4:
        (left, low, _), (right, high, _) = rest[0], rest[-1]
        box = [(x, y) for x in range(left, right + 1) for y in range(low, high + 1)]
        names = [f"{names[0]} to {names[-1]}"] if box == [each[:2] for each in rest] else names
    if len(whole) > 1 and whole[-1] - whole[0] == len(whole) - 1:
        return ", ".join([f"ranks {whole[0] + 1} to {whole[-1] + 1}", *names])
    return ", ".join([*(f"rank {rank + 1}" for rank in whole), *names])


def by_side(words: Callable[[Color], str]) -> str:
    white, black = map(words, Color)
    return white if white == black else f"{white} (for Black, {black})"


def result(value: str, color: Color, termination: str) -> Outcome:
    """The outcome that a value such as "loss" is for a side."""
    if value == "draw":
        return Outcome.draw(termination)
    return Outcome.win(color if value == "win" else color.other, termination)
