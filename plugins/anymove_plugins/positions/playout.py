"""Positions that random moves lead to, and so reachable by construction."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import anymove
from anymove import OptionError, Position, PositionGenerator, Rng, Rules, hookimpl, random_playout
from anymove_plugins.positions.spans import parse_span

LONGEST_GAME = 17_697
# How long to look for a game of the wanted length. Once there has been one, a long run must not
# fail on an unlucky wait.
PATIENCE_SECONDS, PATIENCE_AFTER_SUCCESS = 6, 300


def playout(
    rules: Rules,
    plies: Annotated[str, "how many moves to play: N or MIN-MAX"] = "8-80",
    book: Annotated[Path | None, "start from a random entry of a FEN, EPD or PGN file"] = None,
    skip_bad: Annotated[bool, "leave out the book's bad records, with a warning"] = False,
    play: Callable[[Position, int, Rng], Position | None] = random_playout,
) -> Callable[[Rng], Position]:
    """The position after some uniformly random moves. A game that ends sooner is redrawn."""
    lengths = parse_span(plies, "plies", 0, LONGEST_GAME)
    starts = [rules.position()] if book is None else anymove.Book(rules, book, skip_bad=skip_bad)

    patience = PATIENCE_SECONDS

    def draw(rng: Rng) -> Position:
        nonlocal patience
        games, deadline = 0, time.process_time() + patience
        while time.process_time() < deadline:
            if position := play(rng.choice(starts), rng.choice(lengths), rng):
                patience = PATIENCE_AFTER_SUCCESS
                return position
            games += 1
        raise OptionError(f"gave up: all of {games} games ended before ply {plies}")

    return draw


@hookimpl
def anymove_position_generators() -> list[PositionGenerator]:
    return [PositionGenerator("playout", playout)]
