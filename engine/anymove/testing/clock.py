"""How long a check goes on."""

import time

from anymove.testing.options import Options

# With neither a count nor a time, a run goes through all its positions unless the subject is slow.
# That is, if it is not half-way by the first of these times, or has not finished by the second.
_USUAL_SECONDS, _MOST_SECONDS = 20, 60
# The games, the deep counts and the pins come this early, and only `_MOST_SECONDS` cuts them short.
_FIRST_POSITIONS = 1800
# A fault that is found at the last moment may be shrunk for this share of the time on top.
_SHRINKING_SHARE = 0.2


class Clock:
    def __init__(self, options: Options) -> None:
        self._began = time.monotonic()
        self._limit = options.time
        self._is_default = options.has_subject and options.count is None and not options.time

    def is_up(self, positions: int, count: int, is_due: bool) -> bool:
        """Only a time that the user set cuts short what `is_due`: a book, or each rule's case."""
        if self._limit:
            return positions > 0 and self._elapsed() > self._limit
        if not self._is_default or is_due or not positions:
            return False
        is_behind = _FIRST_POSITIONS <= positions < count // 2
        return self._elapsed() > (_USUAL_SECONDS if is_behind else _MOST_SECONDS)

    def may_shrink(self) -> bool:
        return not self._limit or self._elapsed() < self._limit * (1 + _SHRINKING_SHARE)

    def _elapsed(self) -> float:
        return time.monotonic() - self._began
