"""Stopping the reading of a file, which a plugin may have begun without knowing who waits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_POLL: ContextVar[Callable[[], None]] = ContextVar("poll", default=lambda: None)


@contextmanager
def polling(callback: Callable[[], None]) -> Iterator[None]:
    """Meanwhile `callback` is called for each record that this thread reads, and may raise."""
    token = _POLL.set(callback)
    try:
        yield
    finally:
        _POLL.reset(token)


def poll() -> None:
    _POLL.get()()
