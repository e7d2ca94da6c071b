"""The check as a library call."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from anymove.board.errors import OptionError
from anymove.board.limits import MAX_COUNT, MAX_DEPTH, MAX_SEED, whole_number
from anymove.host.discovery import PluginName
from anymove.host.selection import DEFAULT_VARIANT, load_rules
from anymove.rules.rules import Rules
from anymove.testing.divide_client import DEFAULT_COMMAND, DEFAULT_TIMEOUT
from anymove.testing.plan import DEFAULT_DEPTH, Plan
from anymove.testing.report import Report
from anymove.testing.reporting import unselected_generator
from anymove.testing.running import run_check
from anymove.testing.sources import DEFAULT_COUNT


def assert_agrees(
    variant: str = DEFAULT_VARIANT,
    *,
    chess960: bool = False,
    pieces: Mapping[str, str] | None = None,
    plugins: Iterable[PluginName] = (),
    **options: Any,
) -> None:
    """Load rules as `load_rules` does, and fail with the report if `cross_validate` finds anything.

    Further keywords are those of `cross_validate`.

    >>> assert_agrees(pieces={"knight": "camel"}, count=50)
    Traceback (most recent call last):
    AssertionError: ...
    """
    __tracebackhide__ = True
    rules = load_rules(variant, chess960=chess960, pieces=pieces, plugins=plugins)
    # A test that selects nothing would pass without testing anything.
    if unselected := unselected_generator(rules):
        raise OptionError(f'nothing selects "{unselected}": pass pieces={{SLOT: "{unselected}"}}')
    report = cross_validate(rules, **options)
    if report.differences:
        raise AssertionError(f"{report.subject} and {report.reference} differ\n\n{report}")


def cross_validate(
    rules: Rules,
    *,
    count: int = DEFAULT_COUNT,
    seed: int = 0,
    engine: str | None = None,
    book: str | os.PathLike[str] | None = None,
    fen: str | None = None,
    moves: Iterable[str] = (),
    depth: int = DEFAULT_DEPTH,
    perft_command: str = DEFAULT_COMMAND,
    timeout: float = DEFAULT_TIMEOUT,
) -> Report:
    """What `anymove check` does: compare `rules` with python-chess, or a UCI `engine` with `rules`.

    With `fen` or `moves`, only that line is checked. The last three options are for an engine.

    >>> cross_validate(load_rules(pieces={"knight": "camel"}), count=50).differences[0].pieces
    ('camel',)
    """
    count = whole_number(count, "the count", 1, MAX_COUNT)
    seed = whole_number(seed, "the seed", 0, MAX_SEED)
    depth = whole_number(depth, "the depth", 1, MAX_DEPTH)
    plan = Plan(
        count, seed, engine, book, fen, tuple(map(str, moves)), depth, perft_command, timeout
    )
    return run_check(rules, plan)
