"""Tests of what a plugin gives as a condition's field or a clause's parameter."""

import re
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

from anymove.board.limits import MAX_COUNTER
from anymove.board.piece import Color

Test = Callable[[Any], object]


def is_list(value: object, kind: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, kind) for item in value)


def is_pair(value: Any) -> bool:
    return is_list(value, int) and len(value) == 2


def is_number(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_COUNTER


def is_real(value: object) -> bool:
    return isinstance(value, Real)


def matches(pattern: str) -> Test:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value)


def dict_of(is_value: Test, is_key: Test = lambda key: isinstance(key, str)) -> Test:
    return lambda v: isinstance(v, Mapping) and all(is_key(k) and is_value(v[k]) for k in v)


def by_color(is_right: Test) -> Test:
    is_dict = dict_of(is_right, lambda key: isinstance(key, Color))
    return lambda value: is_dict(value) if isinstance(value, Mapping) else is_right(value)
