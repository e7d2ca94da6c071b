"""Play random games under each of several rules, and show what differs by more than chance.

RULES is a variant, then any swaps and conditions, all in one pair of quotes.
"""

import argparse
import json
from collections.abc import Sequence

from anymove.board.errors import OptionError, quote
from anymove.cli.arguments import Parser, add_backend_option, rules_of, seed_of
from anymove.cli.games import add_game_options, play_games, read_request
from anymove.cli.output.batches import record_batch, unfinished
from anymove.cli.output.file import destination
from anymove.cli.output.standard import Output
from anymove.host.catalog import Catalog
from anymove.play.batches.batch import plan_batch
from anymove.play.games import reads_once
from anymove.play.statistics.comparison import differences, table
from anymove.play.statistics.figures import DEFAULT_COUNT, GAMES, Facts, Figures, counted
from anymove.rules.rules import Rules

EXAMPLES = (
    'anymove compare chess "chess knight=camel" -n 20',
    'anymove compare chess "chess +forced-capture" -n 20 --seed 1 --json',
)


def configure(parser: Parser) -> None:
    about = 'such as "chess knight=camel +no-castling"; each is held against the first'
    parser.add_argument("sets", nargs="+", metavar="RULES", help=about)
    add_game_options(parser, DEFAULT_COUNT)
    add_backend_option(parser)
    parser.add_argument("--json", action="store_true", help="print JSON for programs")


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    arguments, catalog, request = read_request(parser, words)
    request = request._replace(counts=True)
    sets = [_rules(text, arguments, catalog) for text in arguments.sets]
    if len(sets) > 1 and reads_once(sets[0], request):
        raise OptionError("each of the rules reads the book, so it must be a file, not a pipe")
    count = GAMES.read(arguments.count, "-n")
    inputs = [request.book, *(request.options or {}).values(), *catalog.named]
    with destination(arguments.output, inputs, output) as write:
        batch = plan_batch(count, seed_of(arguments), arguments.start, arguments.jobs)
        # All are prepared before any is played, so that a mistake in the last costs no wait.
        batches = [(Figures(rules), play_games(rules, request, batch, counted)) for rules in sets]
        try:
            for figures, games in batches:
                record_batch(games, figures.add, batch, "games", bar=True, resumable=False)
        finally:  # After Ctrl-C too, what was played is worth having.
            if facts := [each.facts(sets) for each, _ in batches if each.summary.outcomes]:
                write(_report(facts, sets, count * len(sets), arguments.json) + "\n")


def _rules(text: str, arguments: argparse.Namespace, catalog: Catalog) -> Rules:
    """The command's own options hold for all, and its variant for those that name none."""
    words = text.replace(",", " ").split()
    conditions = [word[1:] for word in words if word.startswith("+")]
    swaps = [word for word in words if "=" in word]
    names = [word for word in words if not word.startswith("+") and "=" not in word]
    if len(names) > 1 or not words or "" in conditions:
        form = "a variant, then swaps such as knight=camel and conditions such as +no-castling"
        raise OptionError(f"{quote(text)} is not {form}")
    own = argparse.Namespace(**vars(arguments))
    own.variant = names[0] if names else arguments.variant
    own.piece, own.condition = arguments.piece + swaps, arguments.condition + conditions
    return rules_of(own, catalog)


def _report(sets: Sequence[Facts], rules: Sequence[Rules], wanted: int, as_json: bool) -> str:
    played = sum(facts["games"] for facts in sets)
    if not as_json:
        text = table(sets, [each.variant for each in rules])
        return text if played == wanted else unfinished(played, wanted) + text
    for facts in sets:
        facts["differs"] = [{"figure": f, "of": of} for f, of in differences(sets[0], facts)]
        if played < wanted:
            facts["finished"] = False
    return json.dumps(sets)
