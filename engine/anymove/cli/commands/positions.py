"""Draw random positions. "anymove positions GENERATOR --help" shows a generator's own options."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from anymove.cli.arguments import (
    Parser,
    add_backend_option,
    add_batch_options,
    add_dialect_option,
    rules_of,
    seed_of,
)
from anymove.cli.generator_flags import add_generator_flags, generator_options, peek
from anymove.cli.output.batches import record_batch
from anymove.cli.output.file import destination
from anymove.cli.output.standard import Output
from anymove.host.catalog import Catalog
from anymove.host.contracts import POSITION_GENERATOR
from anymove.host.position_generators import DEFAULT_GENERATOR, has_option
from anymove.notation.dialects import USI, dialect_named
from anymove.notation.fen import write_epd
from anymove.notation.named_rules import names_of, write_operations
from anymove.notation.pictures.diagram import diagram
from anymove.play.batches.batch import plan_batch
from anymove.play.filters import FILTERS
from anymove.play.positions import Request, draw_batch
from anymove.rules.position import Position

EXAMPLES = (
    "anymove positions -n 5 --seed 1",
    "anymove positions scatter --material KRvK --where mate-in-one --format board",
)


def configure(parser: Parser) -> None:
    parser.add_argument(
        "generator",
        nargs="?",
        default=DEFAULT_GENERATOR,
        metavar="GENERATOR",
        help=f"where the positions come from (default: {DEFAULT_GENERATOR})",
    )
    add_batch_options(parser, "positions")
    parser.add_argument(
        "--format", choices=("fen", "epd", "jsonl", "board"), default="fen", help="default: fen"
    )
    parser.add_argument("--where", choices=FILTERS, help="keep only positions of this kind")
    parser.add_argument("--unique", action="store_true", help="drop repeats")
    add_dialect_option(parser)


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    catalog = peek(words)[0]
    parser.description = f"{__doc__}\n\ngenerators: {', '.join(catalog.names(POSITION_GENERATOR))}"
    offer = catalog.find(POSITION_GENERATOR, _named_generator(words, catalog))
    if has_option(offer, "backend"):  # The flag is then the generator's.
        parser.set_defaults(backend="auto")
    else:
        add_backend_option(parser)
    add_generator_flags(parser, offer)
    arguments = parser.read(words)
    rules = rules_of(arguments, catalog)
    options = generator_options(arguments)
    glyphs = bool(arguments.output) or output.has_glyphs
    with destination(arguments.output, [*options.values(), *catalog.named], output) as write:
        batch = plan_batch(arguments.count, seed_of(arguments), arguments.start, arguments.jobs)
        request = Request(
            arguments.generator, options, arguments.where, arguments.unique, arguments.backend
        )
        render = partial(_record, arguments.format, glyphs, names_of(rules))
        records = draw_batch(rules, request, batch, render)
        record_batch(
            records,
            lambda block: write("".join(block)),
            batch,
            "positions",
            bar=bool(arguments.output) or not output.stream.isatty(),
            resumable=not arguments.unique,
        )


def _named_generator(words: Sequence[str], catalog: Catalog) -> str:
    """The first word if it is no flag, or else the first that names a generator."""
    if words and not words[0].startswith("-"):
        return words[0]
    for before, word in pairwise(words):
        if before not in ("-o", "--output", "--plugin") and catalog.get(POSITION_GENERATOR, word):
            return word
    return DEFAULT_GENERATOR


def _record(form: str, glyphs: bool, names: dict[str, str], index: int, position: Position) -> str:
    dialect, setup = dialect_named(position.rules.dialect), position.setup()
    if form == "epd":
        operations = (f" {each};" for each in write_operations(names, position.chess960))
        write = USI.write_fen if dialect is USI else write_epd  # An SFEN has only four fields.
        return write(setup) + "".join(operations) + "\n"
    fen = dialect.write_fen(setup)
    if form == "jsonl":
        return (
            json.dumps({"index": index, "fen": fen, "chess960": position.chess960, **names}) + "\n"
        )
    if form == "board":
        board = diagram(setup.men, position.board, position.walls(), glyphs=glyphs, dialect=dialect)
        return f"{board}\n{fen}\n\n"
    return fen + "\n"
