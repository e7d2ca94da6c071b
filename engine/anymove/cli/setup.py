"""Print the engine's full path, and how to add it to a chess GUI."""

import os
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from anymove.board.errors import FileError
from anymove.cli.arguments import Parser, rules_of
from anymove.cli.cutechess import default_engines_file, register
from anymove.cli.output import Output
from anymove.cli.status import DONE
from anymove.host.selection import load_catalog

EXAMPLES = ("anymove setup", "anymove setup --cutechess")

_STEPS = """\
The engine is

  {path}

Cute Chess
  Close it and run "anymove setup --cutechess". Or, in Tools > Settings > Engines, press +,
  give the path above as the command, and choose the protocol uci.

XBoard (it needs PolyGlot for UCI)
  xboard -fcp '{xboard_path}' -fUCI

Any other GUI
  Add a new UCI engine with the path above. It needs no arguments and no working folder.
  Set its Delay option to a few hundred milliseconds to follow a game by eye."""


def configure(parser: Parser) -> None:
    parser.add_argument(
        "--cutechess",
        nargs="?",
        const="",
        metavar="FILE",
        help="add the engine to Cute Chess's engines.json, or update it there",
    )


def run(parser: Parser, words: Sequence[str], output: Output) -> int:
    arguments = parser.read(words)
    catalog = load_catalog(arguments.plugin)
    rules = rules_of(arguments, catalog)
    path = _executable()
    if arguments.cutechess is None:
        # XBoard splits its command at spaces unless they are inside double quotes.
        output.line(_STEPS.format(path=path, xboard_path=f'"{path}"' if " " in path else path))
        return DONE
    file = Path(os.path.expanduser(arguments.cutechess or default_engines_file()))
    verb = "Updated" if register(file, path, rules, catalog) else "Added"
    output.line(f"{verb} anymove in {file}\nThe engine is {path}")
    output.line("If Cute Chess is open, close it and run this again: it may overwrite that file.")
    return DONE


def _executable() -> str:
    """The launcher that was run, or else the one installed beside this Python."""
    folders = [
        os.path.dirname(os.path.abspath(sys.argv[0])),
        sysconfig.get_path("scripts"),
        sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")),
    ]
    for folder in folders:
        for name in "anymove.exe", "anymove":
            path = os.path.join(folder, name)
            if os.path.isfile(path) and os.access(path, os.X_OK):
                return path
    if found := shutil.which("anymove"):
        return os.path.abspath(found)
    raise FileError("cannot find the anymove executable; install the package with pip")
