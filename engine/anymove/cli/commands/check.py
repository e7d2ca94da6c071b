"""Check an engine or a move generator against anymove, or anymove against python-chess.

Each fault is reported once, in the smallest position that shows it. The exit status is then 1.
"""

import argparse
import json
import warnings
from collections.abc import Sequence
from dataclasses import asdict

from anymove.board.errors import AnymoveWarning
from anymove.board.limits import COUNT, MAX_DEPTH, Limit
from anymove.cli.arguments import (
    Parser,
    add_dialect_option,
    add_seed_option,
    add_skip_option,
    rules_of,
    seed_of,
)
from anymove.cli.output.file import replacing
from anymove.cli.output.progress import progress
from anymove.cli.output.standard import Output
from anymove.cli.status import BAD_INPUT, DIFFERENCE, DONE
from anymove.notation.dialects import UCCI, USI
from anymove.testing.cases.schedule import Schedule
from anymove.testing.faults.saved_suite import SavedSuite
from anymove.testing.options import DEFAULT_COUNT, DEFAULT_DEPTH, DEFAULT_TIMEOUT, Options, seconds
from anymove.testing.report import Report
from anymove.testing.run import run_check
from anymove.testing.subjects.failures import NoGreetingError
from anymove.testing.subjects.uci_client import first_spoken

EXAMPLES = (
    'anymove check --engine "anymove uci" -n 500',
    "anymove check --piece rook=plain-rook -n 500",
)


def configure(parser: Parser) -> None:
    about = f"how many positions (default: {DEFAULT_COUNT}, or all of a longer sweep or book)"
    parser.add_number("-n", COUNT._replace(low=1), dest="count", metavar="N", help=about)
    parser.add_argument(
        "--time",
        type=lambda text: seconds(text, "--time"),
        metavar="SECONDS",
        help="stop after so long (default for a subject, without -n: 20 to 60)",
    )
    add_seed_option(parser)
    parser.add_argument("--book", metavar="FILE", help="check these positions first")
    add_skip_option(parser)
    parser.add_argument("--fen", help="check only this position, and any MOVEs from it")
    parser.add_argument("moves", nargs="*", metavar="MOVE", help="a move in UCI or SAN")
    parser.add_argument(
        "--save",
        metavar="FILE",
        help="add the failing positions, with right counts, to a perft suite",
    )
    parser.add_argument("--json", action="store_true", help="print JSON for programs")
    add_dialect_option(parser)
    subject = parser.add_argument_group("the subject, if it is not anymove's own selection")
    subject.add_argument("--engine", metavar="COMMAND", help="a UCI, USI or UCCI engine")
    subject.add_argument(
        "--function", metavar="FILE:NAME", help="a Python function from a FEN to its legal moves"
    )
    subject.add_argument(
        "--pipe", metavar="COMMAND", help="a program that answers each FEN with a line of moves"
    )
    subject.add_argument("--script", metavar="COMMAND", help="a script written for perftree")
    subject.add_argument(
        "--perft-command",
        metavar="TEXT",
        help='an engine\'s command, as in "perft {depth}" (default: found by trying)',
    )
    subject.add_argument(
        "--depth",
        type=Limit("--depth", 1, MAX_DEPTH).read,
        default=DEFAULT_DEPTH,
        metavar="D",
        help="plies to count from each position (default: %(default)s)",
    )
    subject.add_argument(
        "--timeout",
        type=lambda text: seconds(text, "--timeout"),
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="how long to wait for an answer (default: %(default)s)",
    )


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    arguments = parser.read(words)
    is_game_open = arguments.variant is None and arguments.dialect is None
    try:
        return _check(arguments, output)
    except NoGreetingError:
        patience = arguments.timeout / 2
        if not (found := is_game_open and first_spoken(arguments.engine, (USI, UCCI), patience)):
            raise
    arguments.variant, arguments.dialect = found.game, found.name
    return _check(arguments, output)


def _check(arguments: argparse.Namespace, output: Output) -> int:
    rules = rules_of(arguments)
    if arguments.fen is not None or arguments.moves:
        arguments.seed = arguments.seed or 0  # Nothing is drawn.
    seed_of(arguments)
    arguments.moves = " ".join(arguments.moves).split()
    options = Options.among(vars(arguments))
    schedule = Schedule(rules, options)
    suite = None if arguments.save is None else SavedSuite(schedule.rules, arguments.save)

    def show(report: Report) -> None:
        output.line(json.dumps(asdict(report)) if arguments.json else str(report))
        if suite:
            _save(suite, arguments.save, report, options)

    with progress(schedule.count, "positions") as advance:
        report = run_check(rules, options, schedule, advance, cut_short=show)
    show(report)
    if report.differences:
        return DIFFERENCE
    return DONE if report.passed else BAD_INPUT


def _save(suite: SavedSuite, path: str, report: Report, options: Options) -> None:
    """A report that was cut short is wanted at once, so no engine is asked again."""
    before = len(suite.lines)
    for remark in suite.add(report.differences, options if report.finished else None):
        warnings.warn(remark, AnymoveWarning, stacklevel=1)
    if len(suite.lines) > before:
        with replacing(path) as write:
            write("".join(f"{line}\n" for line in suite.lines))
