"""How long a check goes on."""

import math
import time

from anymove.testing.options import Options

# With neither a count nor a time, a run goes through all its positions unless the subject is slow.
# That is, if it is not half-way by the first of these times, or has not finished by the second.
_USUAL_SECONDS, _MOST_SECONDS = 20, 60
# The games, the deep counts and the pins come this early, and only `_MOST_SECONDS` cuts them short.
_FIRST_POSITIONS = 1800
# A fault that is found at the last moment may be shrunk for this share of the time on top.
_SHRINKING_SHARE = 0.2
# All commands together are tried for so long, and for one timeout more, which a hang needs.
_COMMAND_SECONDS = 10


class Clock:
    def __init__(self, options: Options) -> None:
        self._began, self._timeout = time.monotonic(), options.timeout
        self._is_default = options.has_subject and options.count is None and not options.time
        self._limit = _MOST_SECONDS if self._is_default else options.time or math.inf

    def is_up(self, positions: int, count: int, is_due: bool) -> bool:
        """Only a time that the user set cuts short what `is_due`: a book, or each rule's case."""
        elapsed = time.monotonic() - self._began
        if self._is_default and is_due:
            self._limit = max(self._limit, elapsed)
        elif self._is_default and _FIRST_POSITIONS <= positions < count // 2:
            return elapsed > _USUAL_SECONDS
        return elapsed > self._limit

    def may_shrink(self) -> bool:
        return time.monotonic() - self._began < self._limit * (1 + _SHRINKING_SHARE)

    def seconds_for_commands(self) -> float:
        return _COMMAND_SECONDS + self._timeout if self._limit < math.inf else math.inf
