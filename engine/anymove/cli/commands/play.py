"""Play random games."""

import json
from collections.abc import Callable, Generator, Sequence
from typing import Any

from anymove.board.errors import OptionError
from anymove.board.outcome import Outcome
from anymove.cli.arguments import Parser, rules_of, seed_of
from anymove.cli.games import add_game_options, play_games, read_request
from anymove.cli.output.batches import record_batch
from anymove.cli.output.file import Write, destination
from anymove.cli.output.standard import Output
from anymove.cli.status import DONE
from anymove.play.batch import Batch, plan_batch
from anymove.play.scoresheet import DIALECTS, LICHESS, Scoresheet, replay_tags
from anymove.play.summary import Summary
from anymove.rules.game import Notation, Played
from anymove.rules.position import Position

EXAMPLES = (
    "anymove play -n 2 --seed 1",
    "anymove play -n 100 --from scatter --material KQvK --format summary",
)

_NOTATIONS: dict[str, Notation | None] = {"pgn": "san", "jsonl": "uci", "summary": None}


def configure(parser: Parser) -> None:
    add_game_options(parser)
    parser.add_argument("--format", choices=list(_NOTATIONS), default="pgn", help="default: pgn")
    parser.add_argument("--json", action="store_true", help="with --format summary: print JSON")
    about = "for whom PGN names the variant (default: %(default)s)"
    parser.add_argument("--dialect", choices=DIALECTS, default=LICHESS, help=about)


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    arguments, catalog, request = read_request(parser, words)
    if arguments.json and arguments.format != "summary":
        raise OptionError("--json goes with --format summary; for games, use --format jsonl")
    rules = rules_of(arguments, catalog)
    options = request.game_options._replace(notation=_NOTATIONS[arguments.format])
    request = request._replace(game_options=options)
    inputs = [request.book, *request.options.values(), *catalog.named]
    with destination(arguments.output, inputs, output) as write:
        batch = plan_batch(arguments.count, seed_of(arguments), arguments.start, arguments.jobs)
        if arguments.format == "summary":
            _summarise(play_games(rules, request, batch, _ending), batch, write, arguments.json)
            return DONE
        render: Callable[[int, Position, Played], str] = _JsonLines().write
        if arguments.format == "pgn":
            tags = replay_tags(rules, batch.seed, request.pickers, options, arguments.dialect)
            render = Scoresheet(tags, arguments.dialect).write
        games = play_games(rules, request, batch, render)
        bar = bool(arguments.output) or not output.stream.isatty()
        record_batch(games, lambda block: write("".join(block)), batch, "games", bar=bar)
    return DONE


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
