"""What the commands that play games share: their options, and the games themselves."""

import argparse
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import TypeVar

from anymove.board.errors import AnymoveWarning
from anymove.board.limits import COUNT
from anymove.cli.arguments import Parser, add_batch_options, add_skip_option
from anymove.cli.generator_flags import add_generator_flags, generator_options, peek
from anymove.host.catalog import Catalog
from anymove.host.contracts import POSITION_GENERATOR
from anymove.host.pickers import DEFAULT_PICKER
from anymove.host.position_generators import has_option
from anymove.play.batches.batch import Batch
from anymove.play.games import Request, play_batch
from anymove.rules.game import MAX_PLIES, Played
from anymove.rules.position import Position
from anymove.rules.rules import Rules

T = TypeVar("T")


def add_game_options(parser: Parser, count: int = 1) -> None:
    add_batch_options(parser, "games", count)
    parser.add_argument(
        "--picker", default=DEFAULT_PICKER, metavar="P", help="who chooses (default: uniform)"
    )
    parser.add_argument("--black-picker", metavar="P", help="who chooses for Black, if another")
    parser.add_argument("--fen", help="start from this position")
    parser.add_argument("--book", metavar="FILE", help="start from random entries of this file")
    add_skip_option(parser)
    about = "start from a position generator, which brings its own options"
    parser.add_argument("--from", dest="generator", metavar="GENERATOR", help=about)
    parser.add_argument(
        "--claim-draws", action="store_true", help="end at fifty moves or a threefold repetition"
    )
    parser.add_number("--max-plies", COUNT, metavar="N", help="cut games short")


def read_request(
    parser: Parser, words: Sequence[str]
) -> tuple[argparse.Namespace, Catalog, Request]:
    catalog, generator = peek(words)
    offer = None if generator is None else catalog.find(POSITION_GENERATOR, generator)
    if offer:
        add_generator_flags(parser, offer, shared=["book", "skip_bad"])
    given = parser.read(words)
    options, book = generator_options(given), given.book
    if book is not None and offer and has_option(offer, "book"):
        options["book"], book = book, None
    named = {name: getattr(given, name) for name in Request._fields if name in given}
    return given, catalog, Request(**named)._replace(book=book, options=options)


def play_games(
    rules: Rules, request: Request, batch: Batch, render: Callable[[int, Position, Played], T]
) -> Generator[T, None, None]:
    """`play_batch`, with a warning at the first start that is already over."""

    def with_remark(index: int, start: Position, played: Played) -> tuple[T, str]:
        remark = ""
        if not played.plies and played.outcome != MAX_PLIES:
            result, ending = played.outcome
            remark = f"a start is already over ({result} by {ending}), so its game has no moves: "
            remark += start.fen()
        return render(index, start, played), remark

    return _warning_once(play_batch(rules, request, batch, with_remark))


def _warning_once(games: Generator[tuple[T, str], None, None]) -> Generator[T, None, None]:
    has_warned = False
    with closing(games):
        for game, remark in games:
            if remark and not has_warned:
                has_warned = True
                warnings.warn(remark, AnymoveWarning, stacklevel=1)
            yield game
