"""Play random games."""

import argparse
import json
from collections.abc import Callable, Generator, Sequence
from typing import Any

from anymove.board.errors import OptionError
from anymove.board.limits import COUNT
from anymove.board.outcome import Outcome
from anymove.cli.arguments import (
    Parser,
    add_backend_option,
    add_batch_options,
    add_skip_option,
    rules_of,
    seed_of,
)
from anymove.cli.generator_flags import add_generator_flags, generator_options, peek
from anymove.cli.output.batches import record_batch
from anymove.cli.output.file import Write, destination
from anymove.cli.output.standard import Output
from anymove.cli.status import DONE
from anymove.host.contracts import POSITION_GENERATOR
from anymove.host.pickers import DEFAULT_PICKER
from anymove.host.position_generators import options_of
from anymove.play.batch import Batch, plan_batch
from anymove.play.games import Request, play_batch
from anymove.play.scoresheet import Scoresheet, replay_tags
from anymove.play.summary import Summary
from anymove.rules.game import GameOptions, Notation, Played
from anymove.rules.position import Position

EXAMPLES = (
    "anymove play -n 2 --seed 1",
    "anymove play -n 100 --from scatter --material KQvK --format summary",
)

_NOTATIONS: dict[str, Notation | None] = {"pgn": "san", "jsonl": "uci", "summary": None}


def configure(parser: Parser) -> None:
    add_batch_options(parser, "games")
    parser.add_argument(
        "--picker", default=DEFAULT_PICKER, metavar="P", help="who chooses (default: uniform)"
    )
    parser.add_argument("--black-picker", metavar="P", help="who chooses for Black, if another")
    parser.add_argument("--fen", help="start from this position")
    parser.add_argument("--book", metavar="FILE", help="start from random entries of this file")
    add_skip_option(parser)
    parser.add_argument(
        "--from",
        dest="generator",
        metavar="GENERATOR",
        help="start from a position generator, which brings its own options",
    )
    parser.add_argument(
        "--claim-draws", action="store_true", help="end at fifty moves or a threefold repetition"
    )
    parser.add_number("--max-plies", COUNT, default=COUNT.high, metavar="N", help="cut games short")
    parser.add_argument("--format", choices=list(_NOTATIONS), default="pgn", help="default: pgn")
    parser.add_argument("--json", action="store_true", help="with --format summary: print JSON")
    add_backend_option(parser)


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    catalog, generator = peek(words)
    takes_book = False
    if generator is not None:
        offer = catalog.find(POSITION_GENERATOR, generator)
        takes_book = any(option.name == "book" for option in options_of(offer))
        add_generator_flags(parser, offer, shared=["book", "skip_bad"])
    arguments = parser.read(words)
    if arguments.json and arguments.format != "summary":
        raise OptionError("--json goes with --format summary; for games, use --format jsonl")
    rules = rules_of(arguments, catalog)
    request = _request(arguments, takes_book)
    inputs = [request.book, *request.options.values(), *catalog.named]
    with destination(arguments.output, inputs, output) as write:
        batch = plan_batch(arguments.count, seed_of(arguments), arguments.start, arguments.jobs)
        if arguments.format == "summary":
            _summarise(play_batch(rules, request, batch, _ending), batch, write, arguments.json)
            return DONE
        render: Callable[[int, Position, Played], str] = _JsonLines().write
        if arguments.format == "pgn":
            render = Scoresheet(
                replay_tags(rules, batch.seed, request.pickers, request.game_options)
            ).write
        games = play_batch(rules, request, batch, render)
        bar = bool(arguments.output) or not output.stream.isatty()
        record_batch(games, lambda block: write("".join(block)), batch, "games", bar=bar)
    return DONE


def _request(arguments: argparse.Namespace, generator_takes_book: bool) -> Request:
    game_options = GameOptions(
        _NOTATIONS[arguments.format], arguments.claim_draws, arguments.max_plies
    )
    options, book = generator_options(arguments), arguments.book
    if generator_takes_book and book is not None:
        options["book"], book = book, None
    pickers = arguments.picker, arguments.black_picker or arguments.picker
    backend, generator = arguments.backend, arguments.generator
    fen, skip_bad = arguments.fen, arguments.skip_bad
    return Request(game_options, pickers, backend, fen, book, generator, options, skip_bad)


def _summarise(
    games: Generator[tuple[Outcome, int], Any, None], batch: Batch, write: Write, as_json: bool
) -> None:
    summary = Summary()

    def report() -> None:
        write((json.dumps(summary.facts()) if as_json else summary.text()) + "\n")

    try:
        record_batch(games, summary.add, batch, "games", bar=True)
    except KeyboardInterrupt:
        if summary.facts()["games"]:  # What was played is worth having.
            report()
        raise
    report()


def _ending(index: int, start: Position, played: Played) -> tuple[Outcome, int]:
    return played.outcome, played.plies


class _JsonLines:
    def __init__(self) -> None:
        self._start: Position | None = None
        self._fen = ""

    def write(self, index: int, start: Position, played: Played) -> str:
        if start is not self._start:
            self._start, self._fen = start, start.fen()
        game = {"index": index, "fen": self._fen, "moves": played.moves, **played.outcome._asdict()}
        return json.dumps(game | {"chess960": True} if start.chess960 else game) + "\n"
