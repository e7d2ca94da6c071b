"""Count the legal move sequences of a given length, or check a file of published counts."""

import argparse
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing

from anymove.board.errors import OptionError
from anymove.board.limits import DEPTH, HASH_MB
from anymove.books.entry import Record
from anymove.books.records import read_records
from anymove.cli.arguments import (
    Parser,
    add_backend_option,
    add_dialect_option,
    add_jobs_option,
    add_skip_option,
    rules_of,
)
from anymove.cli.output.progress import progress
from anymove.cli.output.standard import Output
from anymove.cli.status import DIFFERENCE, DONE
from anymove.notation.dialects import dialect_named
from anymove.notation.lines import file_name
from anymove.play.perft import DEFAULT_HASH_MB, Division, count_each
from anymove.rules.position import Position
from anymove.rules.rules import Rules

EXAMPLES = ("anymove perft 4 --divide", "anymove perft 3 --suite counts.epd --jobs 2")


def configure(parser: Parser) -> None:
    parser.hint = ' (a function, a pipe or a script takes a file with "anymove check --book")'
    about = "how many plies; with --suite, the deepest count to check"
    parser.add_argument("depth", nargs="?", type=DEPTH.read, metavar="DEPTH", help=about)
    parser.add_argument("--fen", help="the position to count from")
    parser.add_argument("--divide", action="store_true", help="show the count after each move")
    parser.add_argument(
        "--suite", metavar="FILE", help='lines of "FEN ;D1 20 ;D2 400", or of id, epd and perft'
    )
    add_skip_option(parser)
    parser.add_argument("--engine", metavar="COMMAND", help="run the suite on this engine")
    parser.add_argument(
        "--perft-command", metavar="TEXT", help="the engine's command (default: found by trying)"
    )
    add_dialect_option(parser)
    add_jobs_option(parser)
    add_backend_option(parser)
    about = "the compiled path's transposition table, 0 for none (default: %(default)s)"
    parser.add_number("--hash", HASH_MB, default=DEFAULT_HASH_MB, metavar="MB", help=about)


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    arguments = parser.read(words)
    if arguments.suite is not None and (arguments.fen is not None or arguments.divide):
        parser.error("--suite goes with neither --fen nor --divide")
    if arguments.suite is None and arguments.depth is None:
        parser.error("give a DEPTH or a --suite")
    if arguments.engine is not None and (arguments.suite is None or arguments.jobs > 1):
        parser.error("--engine needs a --suite, and runs as one job")
    if arguments.perft_command is not None and arguments.engine is None:
        parser.error("--perft-command needs an --engine")
    rules = rules_of(arguments)
    if arguments.suite is not None:
        return _check_suite(rules, arguments, output)
    position = rules.position(arguments.fen)
    counts = []
    if arguments.depth:
        division = Division(position, arguments.depth)
        with progress(division.size, "subtrees") as advance:
            counts = list(division.run(arguments.jobs, arguments.backend, advance, arguments.hash))
    if arguments.divide and counts:
        spell = dialect_named(rules.dialect).write_move
        output.line("".join(f"{spell(rules.board, move)}: {count}\n" for move, count in counts))
    output.line(f"Nodes searched: {sum(count for _, count in counts) if arguments.depth else 1}")
    return DONE


def _check_suite(rules: Rules, arguments: argparse.Namespace, output: Output) -> int:
    deepest = DEPTH.high if arguments.depth is None else arguments.depth
    tally: Counter[str] = Counter()

    def records() -> Iterator[Record]:
        for record in read_records(rules, arguments.suite, skip_bad=arguments.skip_bad):
            wanted = {d: record.counts[d] for d in sorted(record.counts) if d <= deepest}
            if wanted:
                yield record._replace(counts=wanted)
            else:
                tally["skipped"] += 1

    with ExitStack() as cleanup:
        engine = None
        if arguments.engine is not None:
            from anymove.testing.engine_suite import EngineSuite
            from anymove.testing.options import Options

            options = Options(engine=arguments.engine, perft_command=arguments.perft_command)
            engine = EngineSuite(rules, options, cleanup)
        results = engine.run(records()) if engine else _count_ourselves(rules, records(), arguments)
        with closing(results), progress(None, "positions") as advance:
            for record, complaint in results:
                if complaint:
                    fen = dialect_named(rules.dialect).write_fen(record.position.setup())
                    output.line(f"{record.line.place}: {complaint}\n  {fen}")
                tally["failed" if complaint else "passed"] += 1
                if complaint and not output.has_reader:
                    break
                advance(1)
        for paragraph in engine.conclusions() if engine else ():
            output.line(f"\n{paragraph}" if tally["failed"] else paragraph)
    lacking = "no count" if arguments.depth is None else f"no count at depth {deepest} or less"
    if not tally["passed"] + tally["failed"]:
        raise OptionError(f"nothing was checked: {file_name(arguments.suite)} has {lacking}")
    if tally["skipped"]:
        output.line(f"{tally['skipped']} skipped, with {lacking}")
    output.line(f"{tally['passed']} passed, {tally['failed']} failed")
    return DIFFERENCE if tally["failed"] else DONE


def _count_ourselves(
    rules: Rules, records: Iterator[Record], arguments: argparse.Namespace
) -> Generator[tuple[Record, str | None], None, None]:
    """Each record, with what is wrong with its first wrong count."""
    waiting: deque[Record] = deque()

    def requests() -> Iterator[tuple[Position, int, int]]:
        for record in records:
            waiting.append(record)
            yield from ((record.position, depth, count) for depth, count in record.counts.items())

    results = count_each(rules, requests(), arguments.jobs, arguments.backend, arguments.hash)
    with closing(results):
        for first in results:
            record = waiting.popleft()
            found = [first, *(next(results) for _ in range(len(record.counts) - 1))]
            complaints = (
                f"depth {depth} gives {count}, expected {expected}"
                for (depth, expected), count in zip(record.counts.items(), found, strict=True)
                if count != expected
            )
            yield record, next(complaints, None)
