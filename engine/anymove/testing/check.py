"""A check as a library call."""

import os
import warnings
from collections.abc import Iterable
from typing import Any

from anymove.board.errors import AnymoveWarning, OptionError
from anymove.board.variant import Variant, slots_of
from anymove.conditions.condition import Condition
from anymove.host.contracts import MOVE_GENERATOR
from anymove.host.finding.discovery import PluginName
from anymove.host.movements import Pieces
from anymove.host.selection import DEFAULT_VARIANT, catalog_of, load_rules, reselect
from anymove.rules.rules import Rules
from anymove.testing.cases.schedule import Schedule
from anymove.testing.options import DEFAULT_DEPTH, DEFAULT_TIMEOUT, Options
from anymove.testing.report import Report
from anymove.testing.run import run_check
from anymove.testing.subjects.function import MoveFunction
from anymove.testing.swaps import unselected_generators


def cross_validate(
    rules: Rules,
    *,
    count: int | None = None,
    seed: int = 0,
    engine: str | None = None,
    function: MoveFunction | str | None = None,
    pipe: str | None = None,
    script: str | None = None,
    book: str | os.PathLike[str] | None = None,
    skip_bad: bool = False,
    fen: str | None = None,
    moves: Iterable[str] = (),
    depth: int = DEFAULT_DEPTH,
    perft_command: str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    time: float | None = None,
) -> Report:
    """What `anymove check` does: compare `rules` with python-chess, or a subject with `rules`.

    The subject is one of `engine`, `pipe` and `script`, which are commands, and `function`, which
    takes a FEN and returns its legal moves. With `fen` or `moves`, only that line is checked.

    >>> cross_validate(load_rules(pieces={"knight": "camel"}), count=50).differences[0].pieces
    ('camel',)
    """
    options = Options.among(locals())
    return run_check(rules, options, Schedule(rules, options))


def assert_agrees(
    variant: str | Variant = DEFAULT_VARIANT,
    *,
    chess960: bool = False,
    pieces: Pieces | None = None,
    conditions: Iterable[str | Condition] = (),
    plugins: Iterable[PluginName] = (),
    dialect: str | None = None,
    **options: Any,
) -> None:
    """Load rules as `load_rules` does, and fail with the report if `cross_validate` finds anything.

    Further keywords are those of `cross_validate`.

    >>> assert_agrees(pieces={"knight": "camel"}, count=50)
    Traceback (most recent call last):
    AssertionError: ...
    """
    __tracebackhide__ = True
    if callable(variant):
        raise OptionError("pass a function by keyword, as in assert_agrees(function=moves)")
    rules = load_rules(
        variant,
        chess960=chess960,
        pieces=pieces,
        conditions=conditions,
        plugins=plugins,
        dialect=dialect,
    )
    if not rules.swaps:
        _refuse_unselected(rules, options)
    report = cross_validate(rules, **options)
    if report.differences:
        raise AssertionError(f"{report.subject} and {report.reference} differ\n\n{report}")
    if not report.passed:
        raise AssertionError(f"{report.subject} has not passed\n\n{report}")
    _refuse_unselected(rules, options)


def _refuse_unselected(rules: Rules, options: dict[str, Any]) -> None:
    """A test would pass without having tested a generator that it loads and does not select.

    Plugins may be loaded together and tested one by one, so one that turns out right is let be.
    """
    offers = catalog_of(rules).offers(MOVE_GENERATOR)
    tested_plugins = {each.source for each in offers if each.item.name in rules.swaps.values()}
    for offer in unselected_generators(rules):
        name = offer.item.name
        problem = f'nothing selects "{name}": pass pieces={{SLOT: "{name}"}}'
        if rules.swaps and _agrees_in_a_slot(rules, name, options):
            continue
        may_be_fairy = not any(slot in name.lower() for slot in rules.pieces if len(slot) > 1)
        if not (may_be_fairy and offer.source in tested_plugins):
            raise OptionError(problem)
        warnings.warn(problem, AnymoveWarning, stacklevel=3)


def _agrees_in_a_slot(rules: Rules, name: str, options: dict[str, Any]) -> bool:
    trials = (reselect(rules, pieces={slot: name}) for slot in slots_of(rules.variant))
    return any(
        not trial.unorthodox_slots() and not cross_validate(trial, **options).differences
        for trial in trials
    )
