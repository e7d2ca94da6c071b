"""A check from start to report, as a library call."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from anymove.board.errors import OptionError
from anymove.board.limits import MAX_COUNT, MAX_DEPTH, MAX_SEED, whole_number
from anymove.board.variant import write_pieces
from anymove.host.discovery import PluginName
from anymove.host.selection import DEFAULT_VARIANT, load_rules
from anymove.notation.fen import parse_fen
from anymove.play.book import Book
from anymove.rules.internals import moves_of
from anymove.rules.position import Position
from anymove.rules.rules import Rules
from anymove.testing.against_engine import EnginePeer
from anymove.testing.case import CRASH, HANG, Case, Peer, Stop, case_of
from anymove.testing.divide_client import DEFAULT_COMMAND, DEFAULT_TIMEOUT, DivideClient
from anymove.testing.faults import Faults
from anymove.testing.report import Report, difference_of, notes_on, unselected_generator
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

    def flags(self) -> list[str]:
        """What a command that shows a difference again must repeat."""
        names = [
            n for n in ("engine", "perft_command", "depth") if getattr(self, n) != getattr(Plan, n)
        ]
        return [word for n in names for word in (f"--{n.replace('_', '-')}", str(getattr(self, n)))]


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


def run_check(
    rules: Rules,
    plan: Plan,
    advance: Callable[[int], object] = lambda amount: None,
    interrupted: Callable[[Report], object] = lambda report: None,
) -> Report:
    """After Ctrl-C, `interrupted` gets the report so far."""
    covered = Counter(castlings=0, en_passants=0, promotions=0, checks=0)
    positions = 0
    ours = f"anymove {write_pieces(rules.swaps)}".strip()

    def report(*notes: str) -> Report:
        found = faults.distinct()
        subject, reference = (ours, peer.name) if plan.engine is None else (peer.name, ours)
        differences = tuple(difference_of(rules, plan.flags(), fault) for fault in found)
        notes = (*notes, *notes_on(rules, peer, found))
        return Report(subject, reference, plan.seed, positions, dict(covered), differences, notes)

    with ExitStack() as cleanup:
        peer = _peer(rules, plan, cleanup)
        faults = Faults(rules, peer, tests_peer=plan.engine is not None)
        try:
            for case, position, origins in _stops(faults.reference, plan, peer):
                positions += 1
                covered.update(_coverage(position))
                findings = peer.survey(faults.rules, case, origins)
                for finding in findings:
                    faults.consider(finding)
                if any(finding.kind in (CRASH, HANG) for finding in findings):
                    return report("the check stopped at the engine's failure.")
                advance(1)
        except KeyboardInterrupt:
            interrupted(report("the check was interrupted."))
            raise
    return report()


def _peer(rules: Rules, plan: Plan, cleanup: ExitStack) -> Peer:
    if plan.engine is None:
        if (plan.perft_command, plan.depth) != (Plan.perft_command, Plan.depth):
            raise OptionError("--perft-command and --depth are for another engine; give --engine")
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
        "en_passants": state.en_passant.captors.bit_count() if state.en_passant else 0,
        "promotions": sum((targets & man.promotes).bit_count() for man, targets in pairs),
        "checks": bool(position.checkers()),
    }
