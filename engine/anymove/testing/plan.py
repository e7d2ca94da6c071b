"""What a check is asked to do."""

import os
from dataclasses import dataclass

from anymove.testing.divide_client import DEFAULT_COMMAND, DEFAULT_TIMEOUT
from anymove.testing.sources import DEFAULT_COUNT

DEFAULT_DEPTH = 2


@dataclass(frozen=True)
class Plan:
    count: int = DEFAULT_COUNT
    seed: int = 0
    engine: str | None = None
    book: str | os.PathLike[str] | None = None
    fen: str | None = None
    moves: tuple[str, ...] = ()
    depth: int = DEFAULT_DEPTH
    perft_command: str = DEFAULT_COMMAND
    timeout: float = DEFAULT_TIMEOUT
