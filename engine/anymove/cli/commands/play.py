"""Play random games."""

import json
from collections.abc import Callable, Sequence

from anymove.board.errors import OptionError
from anymove.cli.arguments import Parser, add_backend_option, add_dialect_option, rules_of, seed_of
from anymove.cli.games import add_game_options, play_games, read_request
from anymove.cli.output.batches import record_batch, unfinished
from anymove.cli.output.file import Write, destination
from anymove.cli.output.standard import Output
from anymove.notation.dialects import dialect_named
from anymove.notation.named_rules import names_of
from anymove.play.batches.batch import Batch, plan_batch
from anymove.play.games import Request
from anymove.play.scoresheet import DIALECTS, LICHESS, Scoresheet, replay_tags
from anymove.play.statistics.comparison import table
from anymove.play.statistics.figures import Figures, counted
from anymove.rules.game import Notation, Played
from anymove.rules.position import Position
from anymove.rules.rules import Rules

EXAMPLES = (
    "anymove play -n 2 --seed 1",
    "anymove play -n 100 --from scatter --material KQvK --format summary",
)

_NOTATIONS: dict[str, Notation | None] = {"pgn": "san", "jsonl": "uci", "summary": None}


def configure(parser: Parser) -> None:
    add_game_options(parser)
    parser.add_argument("--format", choices=list(_NOTATIONS), default="pgn", help="default: pgn")
    parser.add_argument("--json", action="store_true", help="with --format summary: print JSON")
    about = "with --format summary: add all the figures of anymove compare"
    parser.add_argument("--detail", action="store_true", help=about)
    add_dialect_option(
        parser, DIALECTS, f"; {' or '.join(DIALECTS)} is whose variant names PGN has"
    )
    add_backend_option(parser)


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    arguments, catalog, request = read_request(parser, words)
    if arguments.json and arguments.format != "summary":
        raise OptionError("--json goes with --format summary; for games, use --format jsonl")
    if arguments.detail and arguments.format != "summary":
        raise OptionError("--detail goes with --format summary")
    rules = rules_of(arguments, catalog)
    request = request._replace(notation=_NOTATIONS[arguments.format], counts=arguments.detail)
    if request.notation and dialect_named(rules.dialect).form:
        request = request._replace(notation="uci")
    inputs = [request.book, *(request.options or {}).values(), *catalog.named]
    with destination(arguments.output, inputs, output) as write:
        batch = plan_batch(arguments.count, seed_of(arguments), arguments.start, arguments.jobs)
        if arguments.format == "summary":
            _summarise(rules, request, batch, write, arguments.json)
            return
        render: Callable[[int, Position, Played], str] = _JsonLines(rules).write
        if arguments.format == "pgn":
            names = arguments.dialect or LICHESS
            tags = replay_tags(rules, batch.seed, request.pickers, request.game_options, names)
            render = Scoresheet(tags, names).write
        games = play_games(rules, request, batch, render)
        bar = bool(arguments.output) or not output.stream.isatty()
        record_batch(games, lambda block: write("".join(block)), batch, "games", bar=bar)


def _summarise(rules: Rules, request: Request, batch: Batch, write: Write, as_json: bool) -> None:
    figures = Figures(rules)
    summary = figures.summary

    def report() -> None:
        facts, text = summary.facts(), summary.text()
        if request.counts and summary.outcomes:
            facts = figures.facts()
            text += f"\n\n{table([facts], [rules.variant])}"
        if facts["games"] < len(batch.indexes):
            facts["finished"], text = False, unfinished(facts["games"], len(batch.indexes)) + text
        write((json.dumps(facts) if as_json else text) + "\n")

    try:
        record_batch(
            play_games(rules, request, batch, counted), figures.add, batch, "games", bar=True
        )
    except KeyboardInterrupt:
        if summary.outcomes:  # What was played is worth having.
            report()
        raise
    report()


class _JsonLines:
    def __init__(self, rules: Rules) -> None:
        self._names, self._dialect = names_of(rules), dialect_named(rules.dialect)
        if self._dialect.form:
            self._names["dialect"] = self._dialect.name
        self._start: Position | None = None
        self._fen = ""

    def write(self, index: int, start: Position, played: Played) -> str:
        if start is not self._start:
            self._start, self._fen = start, self._dialect.write_fen(start.setup())
        moves = self._dialect.write_moves(start.board, played.moves)
        game = {"index": index, "fen": self._fen, "moves": moves, **played.outcome._asdict()}
        if start.chess960:
            game["chess960"] = True
        return json.dumps(game | self._names) + "\n"
