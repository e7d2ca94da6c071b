"""Count the legal move sequences of a given length, or check a file of published counts."""

import argparse
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import closing

from anymove.board.errors import OptionError
from anymove.board.limits import MAX_DEPTH
from anymove.cli.arguments import Parser, add_backend_option, add_jobs_option, number, rules_of
from anymove.cli.output import Output
from anymove.cli.progress import progress
from anymove.cli.status import DIFFERENCE, DONE
from anymove.notation.lines import file_name
from anymove.play.perft import Division, count_each
from anymove.play.records import Record, read_records
from anymove.rules.position import Position
from anymove.rules.rules import Rules

EXAMPLES = ("anymove perft 4 --divide", "anymove perft 3 --suite counts.epd --jobs 2")


def configure(parser: Parser) -> None:
    parser.add_argument(
        "depth",
        nargs="?",
        type=number("the depth", 0, MAX_DEPTH),
        metavar="DEPTH",
        help="how many plies; with --suite, the deepest count to check",
    )
    parser.add_argument("--fen", help="the position to count from")
    parser.add_argument("--divide", action="store_true", help="show the count after each move")
    parser.add_argument(
        "--suite", metavar="FILE", help='lines of "FEN ;D1 20 ;D2 400", or of id, epd and perft'
    )
    add_jobs_option(parser)
    add_backend_option(parser)


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    arguments = parser.read(words)
    if arguments.suite is not None and (arguments.fen is not None or arguments.divide):
        parser.error("--suite goes with neither --fen nor --divide")
    if arguments.suite is None and arguments.depth is None:
        parser.error("give a DEPTH or a --suite")
    rules = rules_of(arguments)
    if arguments.suite is not None:
        return _check_suite(rules, arguments, output)
    position = rules.position(arguments.fen)
    counts = []
    if arguments.depth:
        division = Division(position, arguments.depth)
        with progress(division.size, "subtrees") as advance:
            counts = list(division.run(arguments.jobs, arguments.backend, advance))
    if arguments.divide and counts:
        output.line("".join(f"{move}: {count}\n" for move, count in counts))
    output.line(f"Nodes searched: {sum(count for _, count in counts) if arguments.depth else 1}")
    return DONE


def _check_suite(rules: Rules, arguments: argparse.Namespace, output: Output) -> int:
    deepest = MAX_DEPTH if arguments.depth is None else arguments.depth
    tally: Counter[str] = Counter()
    waiting: deque[Record] = deque()

    def requests() -> Iterator[tuple[Position, int, int]]:
        for line, position, counts, _ in read_records(rules, arguments.suite):
            wanted = {depth: counts[depth] for depth in sorted(counts) if depth <= deepest}
            if wanted:
                waiting.append(Record(line, position, wanted))
            else:
                tally["skipped"] += 1
            yield from ((position, depth, count) for depth, count in wanted.items())

    results = count_each(rules, requests(), arguments.jobs, arguments.backend)
    with closing(results), progress(None, "positions") as advance:
        for first in results:
            line, position, counts, _ = waiting.popleft()
            found = [first, *(next(results) for _ in range(len(counts) - 1))]
            wrong = [(d, n, f) for (d, n), f in zip(counts.items(), found, strict=True) if n != f]
            for depth, expected, count in wrong[:1]:
                output.line(f"{line.place}: depth {depth} gives {count}, expected {expected}")
                output.line(f"  {position.fen()}")
            tally["failed" if wrong else "passed"] += 1
            if wrong and not output.has_reader:
                break
            advance(1)
    lacking = "no count" if arguments.depth is None else f"no count at depth {deepest} or less"
    if not tally["passed"] + tally["failed"]:
        raise OptionError(f"nothing was checked: {file_name(arguments.suite)} has {lacking}")
    if tally["skipped"]:
        output.line(f"{tally['skipped']} skipped, with {lacking}")
    output.line(f"{tally['passed']} passed, {tally['failed']} failed")
    return DIFFERENCE if tally["failed"] else DONE
