"""Running a check from start to report."""

import os
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from anymove.board.errors import OptionError
from anymove.board.limits import MAX_COUNT, MAX_DEPTH, MAX_SEED, whole_number
from anymove.host.contracts import MOVE_GENERATOR
from anymove.host.discovery import PluginName
from anymove.host.selection import DEFAULT_VARIANT, catalog_of, load_rules
from anymove.notation.fen import parse_fen, write_fen
from anymove.play.book import Book
from anymove.rules.position import Position, moves_of
from anymove.rules.rules import Rules, swaps_of
from anymove.testing.against_engine import EnginePeer
from anymove.testing.case import CRASH, HANG, MOVES, Case, Peer, Stop, case_of
from anymove.testing.divide_client import DEFAULT_COMMAND, DEFAULT_TIMEOUT, DivideClient
from anymove.testing.faults import Fault, Faults
from anymove.testing.report import Difference, Report
from anymove.testing.sources import DEFAULT_COUNT, stops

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
    if unselected := _unselected(rules):  # Or else the test would pass without testing anything.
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
    return run_check(rules, plan, lambda amount: None)


def run_check(rules: Rules, plan: Plan, advance: Callable[[int], object]) -> Report:
    covered = Counter(castlings=0, en_passants=0, promotions=0, checks=0)
    positions = 0
    with ExitStack() as cleanup:
        peer = _peer(rules, plan, cleanup)
        faults = Faults(rules, peer, tests_peer=plan.engine is not None)
        stopped = False
        for case, position, origins in _stops(faults.reference, plan, peer):
            positions += 1
            covered.update(_coverage(position))
            for finding in peer.survey(faults.rules, case, origins):
                faults.consider(finding)
                stopped |= finding.kind in (CRASH, HANG)
            advance(1)
            if stopped:
                break
    found = faults.distinct()
    ours = "anymove" + "".join(f" {slot}={name}" for slot, name in swaps_of(rules).items())
    subject, reference = (ours, peer.name) if plan.engine is None else (peer.name, ours)
    differences = tuple(_difference(rules, plan, fault) for fault in found)
    notes = (*_notes(rules, peer, found), *["the check stopped at the engine's failure."] * stopped)
    return Report(subject, reference, plan.seed, positions, dict(covered), differences, notes)


def _peer(rules: Rules, plan: Plan, cleanup: ExitStack) -> Peer:
    if plan.engine is None:
        from anymove.testing.against_oracle import OraclePeer

        return OraclePeer(rules)
    client = DivideClient(plan.engine, rules.variant.name, plan.perft_command, plan.timeout)
    cleanup.callback(client.close)
    client.start(Case(parse_fen(rules.variant.start)))
    if rules.chess960 and not client.plays_chess960:
        raise OptionError(f"{client.name} does not declare UCI_Chess960")
    return EnginePeer(client, plan.depth)


def _stops(rules: Rules, plan: Plan, peer: Peer) -> Iterator[Stop]:
    if plan.fen is not None or plan.moves:
        if plan.book is not None:
            raise OptionError("give a FEN or a book, not both")
        start = position = rules.position(plan.fen)
        played = []
        for text in plan.moves:
            played.append(position.parse_move(text))
            position = position.play(played[-1])
        way = iter([Stop(case_of(start, tuple(map(str, played))), position)])
    else:
        book = None if plan.book is None else Book(rules, plan.book)
        way = stops(rules, plan.count, plan.seed, book, peer.plays_chess960)
    for stop in way:
        if stop.position.chess960 and not peer.plays_chess960:
            fen = stop.position.fen()
            raise OptionError(f"{peer.name} does not declare UCI_Chess960, which {fen} needs")
        yield stop


def _coverage(position: Position) -> dict[str, int]:
    moves = moves_of(position)
    state = moves.state
    pairs = list(zip(state.ours, moves.targets, strict=True))
    return {
        "castlings": sum((targets & state.us).bit_count() for _, targets in pairs),
        "en_passants": state.captors.bit_count(),
        "promotions": sum((targets & man.promotes).bit_count() for man, targets in pairs),
        "checks": bool(position.checkers()),
    }


def _difference(rules: Rules, plan: Plan, fault: Fault) -> Difference:
    (setup, moves), kind, missing, extra, detail = fault.finding
    fen = write_fen(setup)
    words = ["anymove", "check", "--fen", fen, *(["--chess960"] if setup.chess960 else [])]
    if rules.variant.name != DEFAULT_VARIANT:
        words += ["--variant", rules.variant.name]
    for plugin in catalog_of(rules).named:
        words += ["--plugin", _short_path(plugin if isinstance(plugin, str) else plugin.__name__)]
    for slot, name in swaps_of(rules).items():
        if slot in fault.swaps or not fault.swaps:
            words += ["--piece", f"{slot}={name}"]
    for flag, option in (
        ("--engine", "engine"),
        ("--perft-command", "perft_command"),
        ("--depth", "depth"),
    ):
        if getattr(plan, option) != getattr(Plan, option):
            words += [flag, str(getattr(plan, option))]
    words += moves
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    detail = (fault.rule or "") if kind == MOVES else detail
    return Difference(
        fen, setup.chess960, moves, missing, extra, fault.pieces, kind, detail, command
    )


def _short_path(path: str) -> str:
    return path.removeprefix(os.getcwd() + os.sep) if path.endswith(".py") else path


def _unselected(rules: Rules) -> str | None:
    """A generator from a named plugin, if no slot has been swapped at all."""
    catalog = catalog_of(rules)
    if catalog.named and not swaps_of(rules):
        for offer in catalog.offers(MOVE_GENERATOR):
            if not offer.source.distribution and offer.item.name not in rules.pieces.values():
                return str(offer.item.name)
    return None


def _notes(rules: Rules, peer: Peer, faults: list[Fault]) -> Iterator[str]:
    for slot in dict.fromkeys(slot for fault in faults for slot in fault.swaps):
        yield (
            f'{peer.name} knows only the standard {slot}. If "{rules.pieces[slot]}" is meant to be '
            "another piece, differences are expected."
        )
    if name := _unselected(rules):
        yield f'"{name}" was loaded but not checked; select it with --piece SLOT={name}.'
