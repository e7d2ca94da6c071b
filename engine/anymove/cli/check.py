"""Cross-validate the selected plugins against python-chess, or another engine against anymove.

Each fault is reported once, in the smallest position that shows it. The exit status is then 1.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields

from anymove.board.limits import MAX_COUNT, MAX_DEPTH
from anymove.cli.arguments import Parser, add_seed_option, number, rules_of, seed_of
from anymove.cli.output import Output
from anymove.cli.progress import progress
from anymove.cli.status import DIFFERENCE, DONE
from anymove.testing.check import Plan, run_check
from anymove.testing.report import Report

EXAMPLES = (
    "anymove check --piece rook=plain-rook -n 500",
    'anymove check --engine "anymove uci" -n 500',
)

_DEFAULT = Plan()
_A_DAY = 86_400


def configure(parser: Parser) -> None:
    parser.add_argument(
        "-n",
        dest="count",
        type=number("-n", 1, MAX_COUNT),
        default=_DEFAULT.count,
        metavar="N",
        help="how many positions in all (default: %(default)s)",
    )
    add_seed_option(parser)
    parser.add_argument("--book", metavar="FILE", help="after the sweep, use these positions")
    parser.add_argument("--fen", help="check only this position, and any MOVEs from it")
    parser.add_argument("moves", nargs="*", metavar="MOVE", help="a move in UCI or SAN")
    parser.add_argument("--json", action="store_true", help="print JSON for programs")
    engine = parser.add_argument_group("another engine")
    engine.add_argument("--engine", metavar="COMMAND", help="the UCI engine to check")
    engine.add_argument(
        "--perft-command",
        default=_DEFAULT.perft_command,
        metavar="TEXT",
        help='what makes it print a divide table (default: "%(default)s")',
    )
    engine.add_argument(
        "--depth",
        type=number("--depth", 1, MAX_DEPTH),
        default=_DEFAULT.depth,
        metavar="D",
        help="plies to count from each position (default: %(default)s)",
    )
    engine.add_argument(
        "--timeout",
        type=number("--timeout", 1, _A_DAY),
        default=_DEFAULT.timeout,
        metavar="SECONDS",
        help="how long to wait for an answer (default: %(default)s)",
    )


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    arguments = parser.read(words)
    rules = rules_of(arguments)
    if arguments.fen is not None or arguments.moves:
        arguments.count, arguments.seed = 1, arguments.seed or 0  # Nothing is drawn.
    seed_of(arguments)
    arguments.moves = tuple(" ".join(arguments.moves).split())
    plan = Plan(*(getattr(arguments, field.name) for field in fields(Plan)))

    def show(report: Report) -> None:
        output.line(json.dumps(asdict(report)) if arguments.json else str(report))

    with progress(plan.count, "positions") as advance:
        report = run_check(rules, plan, advance, interrupted=show)
    show(report)
    return DIFFERENCE if report.differences else DONE
