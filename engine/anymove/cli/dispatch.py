"""The table of commands, and running one."""

import signal
from collections.abc import Sequence
from contextlib import closing
from importlib import import_module
from typing import BinaryIO

import anymove
from anymove.board.errors import OptionError, quote, suggest
from anymove.cli.arguments import command_parser
from anymove.cli.output.standard import Output
from anymove.cli.status import DONE

COMMANDS = {
    "uci": "be an engine for a chess GUI (the default)",
    "moves": "show a position and its legal moves",
    "perft": "count move sequences, or check a file of counts",
    "positions": "draw random positions",
    "play": "play random games",
    "compare": "show what a swap or a rule does to random games",
    "check": "cross-validate a plugin or an engine",
    "watch": "open a board in the browser",
    "plugins": "list what is installed and selected",
    "setup": "show how to add the engine to a GUI",
}

_HELP = """\
usage: anymove [COMMAND] [OPTIONS]

A chess engine that plays a random legal move, with every piece a plugin.

commands:
{commands}

"anymove COMMAND --help" shows a command's options, and "anymove --version" the version.

example:
  anymove moves --piece knight=camel e4 e5"""


def run_command(words: Sequence[str], stream: BinaryIO) -> int:
    name, *rest = words
    with closing(Output(stream)) as output:
        if name in ("-h", "--help", "help"):
            table = "\n".join(f"  {command:<11}{does}" for command, does in COMMANDS.items())
            output.line(_HELP.format(commands=table))
            return DONE
        if name in ("-V", "--version"):
            output.line(f"anymove {anymove.__version__}")
            return DONE
        if name.startswith("-"):
            if misplaced := next((word for word in rest if word in COMMANDS), None):
                raise OptionError(f'options follow the command, as in "anymove {misplaced} {name}"')
            name, rest = "uci", list(words)
        if name not in COMMANDS:
            raise OptionError(f"no command {quote(name)}; {suggest(name, COMMANDS)}")
        if name != "uci":
            _clean_up_when_terminated()
        output.has_verdict = name in ("check", "perft")
        module = import_module(f"anymove.cli.commands.{name}")
        parser = command_parser(name, module.__doc__ or "", module.EXAMPLES, output)
        module.configure(parser)
        return module.run(parser, rest, output) or DONE


def _clean_up_when_terminated() -> None:
    """Treat a cancelled job like Ctrl-C, so that no process or temporary file stays behind."""
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # Not under nohup.
            signal.signal(number, _interrupt)


def _interrupt(number: int, frame: object) -> None:
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, None)
