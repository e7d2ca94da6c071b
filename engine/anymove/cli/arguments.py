"""The parser and the options that commands share."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NoReturn

from anymove.board.errors import OptionError, shorten
from anymove.board.limits import COUNT, JOBS, SEED, Limit
from anymove.board.rng import fresh_seed
from anymove.cli.output.standard import Output
from anymove.host.catalog import Catalog
from anymove.host.selection import DEFAULT_VARIANT, load_catalog, parse_pieces, select_rules
from anymove.notation.dialects import DIALECTS, UCI, dialect_named
from anymove.play.backend import BACKENDS
from anymove.rules.rules import Rules

_LONGEST_COMPLAINT = 200


class Parser(argparse.ArgumentParser):
    """Help is a result, so it goes to the reserved output. A mistake is an `OptionError`."""

    output: Output
    hint = ""

    def print_help(self, file: Any = None) -> None:
        self.color = self.output.stream.isatty()  # Python 3.14 would ask standard error.
        self.output.write(self.format_help())

    def error(self, message: str) -> NoReturn:
        hint = self.hint if message.startswith("unrecognized") else ""
        message = " ".join(shorten(word) for word in message.split(" "))
        raise OptionError(f'{shorten(message, _LONGEST_COMPLAINT)}; see "{self.prog} --help"{hint}')

    def add_number(self, flags: str, limit: Limit, **details: Any) -> None:
        *_, name = names = flags.split()
        self.add_argument(*names, type=lambda text: limit.read(text, name), **details)

    def read(self, words: Sequence[str]) -> argparse.Namespace:
        for flag, fen, following in zip(words, words[1:], words[2:], strict=False):
            if flag == "--fen" and " " not in fen and following in ("w", "b", "r"):
                self.error("put the FEN in quotes")
        for word in takewhile(lambda word: word != "--", words):
            # argparse would take the value of an unknown option for a positional, and blame that.
            option = re.match(r"--[\w-]+(?==|$)", word)
            if option and option[0] not in self._option_string_actions:
                self.error(f"unrecognized arguments: {word}")
        # With a space, a move of the rear man in WXF, such as -R+1, is no flag to argparse.
        words = [re.sub(r"^-[A-Z1-9][1-9]?[-+=.][1-9]$", r" \g<0>", word) for word in words]
        return self.parse_intermixed_args(words)


def command_parser(name: str, description: str, examples: Sequence[str], output: Output) -> Parser:
    """A parser with the options for the rules, which every command has."""
    parser = Parser(
        prog=f"anymove {name}",
        description=description,
        epilog="examples:\n" + "\n".join(f"  {example}" for example in examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.output = output
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--variant", default=DEFAULT_VARIANT, metavar="NAME", help="the game (default: chess)"
    )
    group.add_argument("--chess960", action="store_true", help="read castling rights as Chess960")
    group.add_argument(
        "--plugin", action="append", default=[], metavar="FILE", help="load a file or a module"
    )
    group.add_argument(
        "--piece",
        action="append",
        default=[],
        metavar="SLOT=NAME",
        help="swap a piece's move generator, as in knight=camel or white.rook=betza:R4",
    )
    group.add_argument(
        "--condition",
        action="append",
        default=[],
        metavar="NAME",
        help="add a rule to the variant, as in forced-capture",
    )
    return parser


def add_dialect_option(parser: Parser, others: Sequence[str] = (), more: str = "") -> None:
    about = (
        "how positions and moves are spelt: usi as in shogi, ucci as in xiangqi, with that game as "
        f"the default variant; pychess only reads + as a check{more}"
    )
    parser.add_argument("--dialect", choices=[*DIALECTS, *others], help=about)
    parser.set_defaults(variant=None)


def rules_of(arguments: argparse.Namespace, catalog: Catalog | None = None) -> Rules:
    catalog = catalog or load_catalog(arguments.plugin)
    dialect = getattr(arguments, "dialect", None)
    if dialect and dialect not in DIALECTS:  # It concerns only the tags of PGN.
        dialect = UCI.name
    if arguments.variant is None:
        arguments.variant = dialect_named(dialect).game
    return select_rules(
        catalog,
        arguments.variant,
        dialect=dialect,
        chess960=arguments.chess960,
        pieces=parse_pieces(arguments.piece),
        conditions=" ".join(arguments.condition).replace(",", " ").split(),
    )


def add_seed_option(parser: Parser) -> None:
    parser.add_number("--seed", SEED, metavar="S", help="default: a fresh one")


def seed_of(arguments: argparse.Namespace) -> int:
    """The seed that was given, or else a fresh one, reported so that the run can be repeated."""
    if arguments.seed is None:
        arguments.seed = fresh_seed()
        print(f"anymove: seed {arguments.seed}", file=sys.stderr)
    seed: int = arguments.seed
    return seed


def add_jobs_option(parser: Parser) -> None:
    about = "processes to use; the results are the same (default: 1)"
    parser.add_number("-j --jobs", JOBS, default=1, metavar="J", help=about)


def add_skip_option(parser: Parser) -> None:
    parser.add_argument(
        "--skip-bad", action="store_true", help="leave out the file's bad records, with a warning"
    )


def add_backend_option(parser: Parser) -> None:
    parser.add_argument(
        "--backend",
        choices=BACKENDS,
        default="auto",
        help="auto takes the compiled path of the [fast] extra for long jobs",
    )


def add_batch_options(parser: Parser, items: str, count: int = 1) -> None:
    about = f"how many {items} (default: {count})"
    parser.add_number("-n", COUNT, dest="count", default=count, metavar="N", help=about)
    add_seed_option(parser)
    about = "the index to begin at, to go on with a run or to shard it (default: 0)"
    parser.add_number("--start", COUNT, default=0, metavar="I", help=about)
    add_jobs_option(parser)
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, not to standard output")
