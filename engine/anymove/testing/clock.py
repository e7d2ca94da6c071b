"""How long a check goes on."""

import time

from anymove.testing.options import Options

# With neither a count nor a time, a subject gets the first of these. One that has not got through
# so many positions by then gets up to the second.
_USUAL_SECONDS, _SLOW_SECONDS = 10, 30
_FEW_POSITIONS = 300
# A fault that is found at the last moment may be shrunk for this share of the time on top.
_SHRINKING_SHARE = 0.2


class Clock:
    def __init__(self, options: Options) -> None:
        self._began = time.monotonic()
        self._limit = options.time
        self._is_default = options.has_subject and options.count is None and not options.time

    def is_up(self, positions: int, has_book_left: bool) -> bool:
        """Only a time that the user set cuts a book short."""
        if self._limit:
            return positions > 0 and self._elapsed() > self._limit
        if not self._is_default or has_book_left or not positions:
            return False
        return self._elapsed() > (_SLOW_SECONDS if positions < _FEW_POSITIONS else _USUAL_SECONDS)

    def may_shrink(self) -> bool:
        return not self._limit or self._elapsed() < self._limit * (1 + _SHRINKING_SHARE)

    def _elapsed(self) -> float:
        return time.monotonic() - self._began
