"""What a check is asked to do."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from anymove.board.errors import OptionError, show
from anymove.board.limits import MAX_COUNT, MAX_DEPTH, MAX_SEED, whole_number
from anymove.testing.subjects.function import MoveFunction

DEFAULT_COUNT = 4700
DEFAULT_DEPTH = 2
DEFAULT_TIMEOUT = 10
MOST_SECONDS = 1_000_000
SUBJECTS = "engine", "function", "pipe", "script"


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keywords of `cross_validate`, checked."""

    count: int | None = None
    seed: int = 0
    engine: str | None = None
    function: MoveFunction | str | None = None
    pipe: str | None = None
    script: str | None = None
    book: str | os.PathLike[str] | None = None
    skip_bad: bool = False
    fen: str | None = None
    moves: tuple[str, ...] = ()
    depth: int = DEFAULT_DEPTH
    perft_command: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    time: float | None = None

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> "Options":
        """From the arguments of a call or of a command line, which go by the same names."""
        return cls(**{field.name: values[field.name] for field in fields(cls)})

    def __post_init__(self) -> None:
        settle = partial(object.__setattr__, self)
        settle("moves", tuple(map(str, self.moves)))
        settle("seed", whole_number(self.seed, "the seed", 0, MAX_SEED))
        settle("depth", whole_number(self.depth, "the depth", 1, MAX_DEPTH))
        if self.count is not None:
            settle("count", whole_number(self.count, "the count", 1, MAX_COUNT))
        settle("timeout", seconds(self.timeout, "the timeout"))
        if self.time is not None:
            settle("time", seconds(self.time, "the time"))
        given = [f"--{name}" for name in SUBJECTS if getattr(self, name) is not None]
        if len(given) > 1:
            raise OptionError(f"check one subject at a time, not {' and '.join(given)}")
        if self.perft_command is not None and self.engine is None:
            raise OptionError("--perft-command is for another engine; give --engine")
        if self.depth != DEFAULT_DEPTH and self.engine is None and self.script is None:
            raise OptionError("--depth is for a subject with a perft; give --engine or --script")
        if self.is_one_line and self.book is not None:
            raise OptionError("give a FEN or a book, not both")

    @property
    def has_subject(self) -> bool:
        """If not, anymove is what is checked, and python-chess the reference."""
        return any(getattr(self, name) is not None for name in SUBJECTS)

    @property
    def is_one_line(self) -> bool:
        return self.fen is not None or bool(self.moves)


def seconds(value: object, what: str) -> float:
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        number = 0
    if not number > 0:
        raise OptionError(f"{what} must be a number of seconds above 0, not {show(value)}")
    return min(number, MOST_SECONDS)
