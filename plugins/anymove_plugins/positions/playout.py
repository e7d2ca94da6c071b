"""Positions that random moves lead to, and so reachable by construction."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import anymove
from anymove import OptionError, Position, PositionGenerator, Rng, Rules, hookimpl
from anymove_plugins.positions.spans import parse_span

LONGEST_GAME = 17_697
# Counted in plies, so that giving up takes a few seconds however long the games are.
PATIENCE = 400_000


def playout(
    rules: Rules,
    plies: Annotated[str, "how many moves to play: N or MIN-MAX"] = "8-80",
    book: Annotated[Path | None, "start from a random entry of a FEN, EPD or PGN file"] = None,
) -> Callable[[Rng], Position]:
    """The position after some uniformly random moves. A game that ends sooner is redrawn."""
    lengths = parse_span(plies, "plies", 0, LONGEST_GAME)
    starts = [rules.position()] if book is None else anymove.Book(rules, book)

    def draw(rng: Rng) -> Position:
        games = effort = 0
        while effort < PATIENCE:
            position, length = rng.choice(starts), rng.choice(lengths)
            played = 0
            while played < length and not position.outcome():
                position = position.play(rng.choice(position.legal_moves()))
                played += 1
            if played == length:
                return position
            games += 1
            effort += played + 5
        raise OptionError(f"gave up: all of {games} games ended before ply {plies}")

    return draw


@hookimpl
def anymove_position_generators() -> list[PositionGenerator]:
    return [PositionGenerator("playout", playout)]
