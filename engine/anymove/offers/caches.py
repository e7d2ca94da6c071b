"""Emptying plugins' caches when the board changes, since a cached `walk` holds for only one."""

import sys
from typing import Any

from anymove.board.shape.board import USUAL, Board

board = USUAL
_caches: dict[tuple[str, str], Any] = {}


def note(item: object) -> None:
    """Remember the `functools` caches in the modules of an offer's functions."""
    parts = item if isinstance(item, tuple) else vars(item).values()
    for function in filter(callable, parts):
        name = str(getattr(function, "__module__", ""))
        names = getattr(function, "__globals__", None) or getattr(
            sys.modules.get(name), "__dict__", {}
        )
        for key, value in list(names.items()):
            if type(value).__name__ == "_lru_cache_wrapper":
                _caches[name, key] = value


def turn_to(other: Board) -> None:
    global board
    board = other
    for cache in list(_caches.values()):
        cache.cache_clear()
