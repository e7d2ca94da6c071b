"""Open a board in the browser, on which White and Black move at random for ever."""

import sys
import threading
import webbrowser
from collections.abc import Sequence

from anymove.board.limits import Limit
from anymove.cli.arguments import Parser, add_seed_option, rules_of
from anymove.cli.output.standard import Output
from anymove.web.api import Api
from anymove.web.server import Server

EXAMPLES = (
    "anymove watch",
    "anymove watch --plugin camel.py --piece knight=camel",
    "anymove watch --chess960 --seed 7 --port 0 --no-browser",
)

DEFAULT_PORT = 8064
_PORT = Limit("the port", 0, 65535)


def configure(parser: Parser) -> None:
    about = f"0 picks a free one (default: {DEFAULT_PORT})"
    parser.add_number("--port", _PORT, default=DEFAULT_PORT, metavar="P", help=about)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--fen", help="the position that the first game starts from")
    add_seed_option(parser)


def run(parser: Parser, words: Sequence[str], output: Output) -> None:
    arguments = parser.read(words)
    rules, fen = rules_of(arguments), arguments.fen
    if fen is not None:
        position = rules.position(fen)
        fen = position.fen(shredder=position.chess960)
    with Server(Api(rules, arguments.seed, fen), arguments.port) as server:
        output.line(f"Ctrl-C stops the board at {server.url}")
        if not arguments.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=_open_browser, args=[server.url], daemon=True).start()
        server.serve_forever()


def _open_browser(url: str) -> None:
    try:
        opened = webbrowser.open(url)
    except Exception:  # $BROWSER can hold anything.
        opened = False
    if not opened:
        print(f"anymove: warning: could not start a browser; open {url} in one", file=sys.stderr)
